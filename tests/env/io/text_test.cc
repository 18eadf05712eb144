#include "env/io/document/text.h"

#include <gtest/gtest.h>

#include "env/base/error.h"

namespace ortona {
namespace {

TEST(Text, TheLibraryAloneReadsOnlyUtf8) {
  EXPECT_EQ(AsUtf8("Müller", "army.csv"), "Müller");
  EXPECT_EQ(AsUtf8("\uFEFFMüller", "army.csv"), "Müller");
  EXPECT_THROW(AsUtf8("M\xFCller", "army.csv"), InputError);
  EXPECT_THROW(AsUtf8("\xFF\xFEM", "army.csv"), InputError);
}

}  // namespace
}  // namespace ortona
