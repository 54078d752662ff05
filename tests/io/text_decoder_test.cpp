#include "engine/io/text_decoder.h"

#include <gmock/gmock.h>

#include "engine/base/error.h"

namespace kinrow::test {
namespace {

using namespace std::string_view_literals;

TEST(TextDecoder, GivesTheSameTextHoweverTheBytesArrive) {
  for (const std::string_view bytes :
       {"a🔴\n"sv, "\xef\xbb\xbf\x61🔴\n"sv, "\xff\xfe\x61\0\x3d\xd8\x34\xdd\n\0"sv,
        "\xfe\xff\0\x61\xd8\x3d\xdd\x34\0\n"sv}) {
    EXPECT_EQ(decodeText(bytes), "a🔴\n");
    TextDecoder decoder;
    std::string text;
    for (const char& byte : bytes) text += decoder.decode({&byte, 1});
    EXPECT_EQ(text, "a🔴\n");
  }
}

TEST(TextDecoder, ReadsOnAfterHalfASurrogatePair) {
  TextDecoder decoder;
  EXPECT_EQ(decoder.decode("\xff\xfe\x61\0"sv), "a");
  EXPECT_EQ(decoder.decode("\x34\xdd\x62\0"sv), "\xef\xbf\xbd\x62");
}

TEST(TextDecoder, TakesANamedCharsetUnlessThereIsAMark) {
  EXPECT_EQ(decodeText("N\xec", "windows-1250"), "Ně");
  EXPECT_EQ(decodeText("\xef\xbb\xbfNě", "windows-1250"), "Ně");
  EXPECT_THAT([] { decodeText("a\nb\xff", "GBK"); },
              testing::ThrowsMessage<Error>(testing::StrEq("line 2 is not in the charset 'GBK'")));
}

}  // namespace
}  // namespace kinrow::test
