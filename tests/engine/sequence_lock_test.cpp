#include "engine/runtime/sequence_lock.h"

#include <gtest/gtest.h>

namespace kinrow::test {
namespace {

TEST(SequenceLock, AReadThatOverlapsAWriteMissesAndASecondWriteIsDropped) {
  SequenceLock lock{};
  const SequenceLock::Version before = lock.beginRead();
  EXPECT_TRUE(lock.endRead(before));

  ASSERT_TRUE(lock.tryLock());
  const SequenceLock::Version during = lock.beginRead();
  EXPECT_FALSE(lock.tryLock());
  EXPECT_FALSE(lock.endRead(during));
  lock.unlock();

  EXPECT_FALSE(lock.endRead(before));
  EXPECT_FALSE(lock.endRead(during));
  EXPECT_TRUE(lock.endRead(lock.beginRead()));
  EXPECT_TRUE(lock.tryLock());
}

}  // namespace
}  // namespace kinrow::test
