#pragma once

namespace spotlit::cocos {

/// Of Cocos Creator.
enum class Version { v2, v3 };

}  // namespace spotlit::cocos
