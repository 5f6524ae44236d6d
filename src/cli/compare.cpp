#include <fmt/core.h>

#include <future>

#include "cli/verdict.hpp"
#include "spotlit/image_file.hpp"

namespace spotlit::cli {
namespace {

class CompareCommand : public Command {
 public:
  void declare(Options& options) override {
    options.add("A", "", expected_, "The expected image").required();
    options.add("B", "", actual_, "The actual image").required();
    options.add("--tolerance", "STEPS", tolerance_,
                "How far any channel may differ, 0 to 255. Default: 0");
    output_.declare(options);
  }

  Status run() override {
    output_.protect({expected_, actual_});
    // Decoding takes most of the time. A pipe waits its turn, lest it hold up an error in the
    // first.
    std::error_code ignored;
    const bool at_once = actual_ != "-" && std::filesystem::is_regular_file(actual_, ignored);
    auto reading =
        std::async(at_once ? std::launch::async | std::launch::deferred : std::launch::deferred,
                   [this] { return read_image(actual_); });
    const Image expected = read_image(expected_);
    const Image actual = reading.get();
    Result result;
    result.subject = fmt::format("{} against {}", actual_.string(), expected_.string());
    result.cases.push_back(compare(expected.view(), actual.view(), tolerance_));
    result.cases.back().name = actual_.string();
    return output_.finish(result);
  }

 private:
  std::filesystem::path expected_;
  std::filesystem::path actual_;
  int tolerance_ = 0;
  VerdictOutput output_;
};

const Registration<CompareCommand> compare_registration({"compare", "Compare two images", R"(
  spotlit compare expected.png actual.png
  spotlit compare expected.png actual.png --tolerance 2 --report difference.html
)"});

}  // namespace
}  // namespace spotlit::cli
