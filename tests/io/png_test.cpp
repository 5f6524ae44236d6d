#include <algorithm>
#include <cmath>

#include "io/helpers.hpp"
#include "io/png_files.hpp"
#include "yaml/document.hpp"

namespace spotlit::test {
namespace {

namespace png = io::png;

/// A zlib stream of one stored block.
std::string stored(std::string_view bytes) {
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const unsigned char byte : bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  const auto half = [](std::size_t n) {
    return std::string{static_cast<char>(n), static_cast<char>(n >> 8)};
  };
  return "\x78\x01\x01" + half(bytes.size()) + half(~bytes.size()) + std::string(bytes) +
         io::big_endian_bytes(high << 16 | low, 4);
}

std::string data_chunk(std::string_view stream) { return png::make_chunk("IDAT", stream); }

/// The filters as the standard states them.
int prediction(int filter, int left, int above, int corner) {
  const auto distance = [&](int candidate) { return std::abs(left + above - corner - candidate); };
  const int paeth =
      std::min({left, above, corner}, [&](int a, int b) { return distance(a) < distance(b); });
  return std::array{0, left, above, (left + above) / 2, paeth}.at(filter);
}

TEST(Png, UndoesEveryFilterHoweverTheDataIsSplit) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const int channels = 3 + round % 2;
    Image image = noise(random, random.integer(1, 40), random.integer(1, 30), channels == 3);
    const auto at = [&](int x, int y, int i) {
      return x < 0 || y < 0 ? 0 : image.view().at(x, y)[i];
    };
    std::string lines;
    for (int y = 0; y < image.height(); ++y) {
      const int filter = random.integer(0, 4);
      lines += static_cast<char>(filter);
      for (int n = 0; n < image.width() * channels; ++n) {
        const auto [x, i] = std::div(n, channels);
        // Few levels make the ties that the Paeth filter must break in order.
        if (round % 4 < 2 && i < 3) image.mutable_view().at(x, y)[i] %= 6;
        lines += static_cast<char>(at(x, y, i) - prediction(filter, at(x - 1, y, i),
                                                            at(x, y - 1, i), at(x - 1, y - 1, i)));
      }
    }
    std::string chunks;
    for (std::string rest = stored(lines); !rest.empty();) {
      const std::size_t size = random.pick({0, 1, 2, 500});
      chunks += data_chunk(rest.substr(0, size));
      rest.erase(0, size);
    }
    const PngHeader header{image.width(), image.height(), 8, channels == 3 ? png_rgb : png_rgba};
    EXPECT_EQ(largest_difference(decode_image(png_of(header, chunks)), image), 0) << round;
  }
}

TEST(Png, WhatIsWrittenReadsBackAtAnyThreadCount) {
  Random random(2);
  for (const auto& [width, height] :
       {std::pair{1, 1}, {3, 7}, {16384, 9}, {1, 16384}, {333, 601}}) {
    for (const bool opaque : {true, false}) {
      const Image image = noise(random, width, height, opaque);
      const std::string file = encode_image(image.view(), {.threads = 1});
      EXPECT_TRUE(file == encode_image(image.view(), {.threads = 3}));
      EXPECT_EQ(png::read_chunks(file).header[9], opaque ? png_rgb : png_rgba);
      EXPECT_TRUE(pixels_of(decode_image(file)) == pixels_of(image)) << width << "x" << height;
    }
  }
}

TEST(Png, AnotherDecoderReadsWhatIsWritten) {
  Random random(3);
  const Folder folder;
  Image image = noise(random, 400, 500, false);
  std::fill_n(image.mutable_view().pixels, 400 * 350 * bytes_per_pixel, 0);
  write_image(folder / "a.png", image.view());
  const Outcome outcome = folder.run(
      "ffmpeg -v error -err_detect crccheck+explode -i a.png -f rawvideo -pix_fmt rgba -");
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(outcome.out == pixels_of(image));
}

TEST(Png, WritesStridedAndBottomUpViews) {
  Random random(4);
  const Image whole = noise(random, 9, 5, false);
  const ImageView part{whole.view().at(2, 4), 6, 4, -whole.view().stride};
  EXPECT_EQ(pixels_of(decode_image(encode_image(part))), pixels_of(Image(part)));
  EXPECT_EQ(encode_image(part, {ImageFormat::rgba}), pixels_of(Image(part)));
}

TEST(Png, AnyDamageIsRefused) {
  Random random(5);
  const std::string file = encode_image(noise(random, 5, 4, false).view());
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string changed = file;
    changed[at] = static_cast<char>(changed[at] ^ 1 << random.integer(0, 7));
    EXPECT_NE(decoding_error(changed), "no error") << at;
    EXPECT_NE(decoding_error(file.substr(0, at)), "no error") << at;
  }
}

TEST(Png, DamageBehindAGoodChunkChecksumIsRefused) {
  const PngHeader header{2, 1, 8, png_grey};
  const std::string good = stored({"\0ab", 3});
  const auto error_for = [&](const std::string& stream) {
    return decoding_error(png_of(header, data_chunk(stream)));
  };
  EXPECT_EQ(error_for(good), "no error");
  EXPECT_THAT(error_for(good.substr(0, good.size() - 1) + "x"), HasSubstr("Adler-32"));
  EXPECT_THAT(error_for(good.substr(0, good.size() - 1)), HasSubstr("truncated"));
  EXPECT_EQ(error_for(stored({"\0abc", 4})), "no error");
  EXPECT_THAT(error_for(stored(std::string(5000, '\0'))), HasSubstr("does not end"));
  EXPECT_THAT(error_for(stored({"\0a", 2})), HasSubstr("Not enough image data"));
  EXPECT_THAT(error_for(stored("\5ab")), HasSubstr("filter"));
  EXPECT_THAT(decoding_error(png_of({2, 1, 8, png_indexed},
                                    png::make_chunk("PLTE", "rgb") + data_chunk(good))),
              HasSubstr("not in its palette"));
  EXPECT_THAT(decoding_error(png_of({2, 1, 3, png_grey}, data_chunk(good))),
              HasSubstr("bit depth"));
  EXPECT_THAT(decoding_error(png_of({16385, 1}, data_chunk(good))),
              HasSubstr("limit of 1 to 16384"));
}

TEST(Png, RoundsSixteenBitsToTheNearest) {
  constexpr int side = 128;
  std::string lines;
  for (int n = 0; n < side * side; ++n) {
    if (n % side == 0) lines += '\0';
    lines += io::big_endian_bytes(4 * n + n % 4, 2);
  }
  const Image image = decode_image(png_of({side, side, 16, png_grey}, data_chunk(stored(lines))));
  for (int n = 0; n < side * side; ++n) {
    ASSERT_EQ(pixel_at(image, n % side, n / side)[0], std::lround((4 * n + n % 4) / 257.0)) << n;
  }
}

TEST(Png, KeepsTransparencyThatListsMoreColoursThanThePalette) {
  const std::string chunks = png::make_chunk("PLTE", "rgb") + png::make_chunk("tRNS", "ab") +
                             data_chunk(stored({"\0\0", 2}));
  EXPECT_EQ(pixels_of(decode_image(png_of({1, 1, 8, png_indexed}, chunks))), "rgba");
}

TEST(Png, ReadsAllOfPngSuite) {
  if (test_data().empty()) GTEST_SKIP() << "SPOTLIT_TEST_DATA is not set";
  const Folder folder;
  const auto suite = test_data() / "pngsuite";
  ASSERT_EQ(folder.run("tar xzf " + shell_word((suite / "expected.tar.gz").native())).status, 0);
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(suite)) {
    if (entry.path().extension() != ".png") continue;
    const std::string name = "expected/" + entry.path().stem().string();
    const bool deep = name.ends_with("16");
    const bool reduced = folder.has(name + "_to8.json");
    const double scale = deep && !reduced ? 257 : 1;
    const yaml::Document expected(folder.read(name + (reduced ? "_to8.json" : ".json")));
    const std::string pixels = pixels_of(read_image(entry.path()));
    ASSERT_EQ(pixels.size(), expected.root().size()) << name;
    double worst = 0;
    const char* next = pixels.data();
    expected.root().for_each_item([&](const yaml::Node& value) {
      worst =
          std::max(worst, std::abs(static_cast<std::uint8_t>(*next++) - *value.number() / scale));
    });
    EXPECT_LE(worst, deep ? 1 : 0) << name;
    ++count;
  }
  EXPECT_EQ(count, 161);
}

TEST(Png, RefusesTheInvalidFilesOfPngSuite) {
  if (test_data().empty()) GTEST_SKIP() << "SPOTLIT_TEST_DATA is not set";
  int refused = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test_data() / "pngsuite/invalid")) {
    refused += error_of([&] { read_image(entry.path()); }).starts_with(entry.path().native());
  }
  EXPECT_EQ(refused, 14);
}

}  // namespace
}  // namespace spotlit::test
