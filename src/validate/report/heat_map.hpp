#pragma once

#include "spotlit/result.hpp"
#include "spotlit/scene.hpp"

namespace spotlit::report {

inline ImageView cropped(const Image& image, const Region& window) {
  return {image.view().at(window.x, window.y), window.width, window.height, image.view().stride};
}

Image heat_map_of(const Pictures& pictures, const Region& window);

}  // namespace spotlit::report
