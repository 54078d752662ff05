#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <kinrow/kinrow_c.h>
#include <nlohmann/json.hpp>

namespace {

using nlohmann::json;
using testing::HasSubstr;

/// No test could wait for this proof.
constexpr const char* kEndless = R"({"game": "connect4:12x12"})";

struct Reply {
  kinrow_status status;
  json answer;
};

Reply replyOf(const std::function<kinrow_status(char**)>& call) {
  char* text = nullptr;
  const kinrow_status status = call(&text);
  Reply reply{status, text != nullptr ? json::parse(text) : json()};
  kinrow_free(text);
  return reply;
}

Reply ask(const char* operation, const char* request, const std::string& data = "") {
  return replyOf([&](char** text) {
    return kinrow_query(operation, request, data.data(), data.size(), text);
  });
}

void expectRefused(const Reply& reply, const std::string& cause) {
  EXPECT_EQ(reply.status, KINROW_BAD_INPUT);
  EXPECT_THAT(reply.answer.value("error", ""), HasSubstr(cause));
}

class CApi : public testing::Test {
 protected:
  void SetUp() override { reopen(R"({"hash": 8})"); }
  void TearDown() override { kinrow_close(engine_); }

  void reopen(const char* options) {
    kinrow_close(engine_);
    ASSERT_EQ(kinrow_open(options, &engine_, nullptr), KINROW_OK);
  }

  Reply run(const char* operation, const char* request) {
    const kinrow_progress progress = [](void* test, const char* text) {
      return static_cast<CApi*>(test)->onProgress_(json::parse(text));
    };
    const kinrow_poll poll = [](void* test) { return static_cast<CApi*>(test)->onPoll_(); };
    return replyOf([&](char** text) {
      return kinrow_run(engine_, operation, request, onProgress_ ? progress : nullptr,
                        onPoll_ ? poll : nullptr, this, text);
    });
  }

  void expectUsable() {
    onProgress_ = nullptr;
    onPoll_ = nullptr;
    EXPECT_EQ(run("solve", nullptr).answer["verdict"], "draw");
  }

  kinrow_engine* engine_ = nullptr;
  std::function<int(const json&)> onProgress_;
  std::function<int()> onPoll_;
};

TEST_F(CApi, DescribesABoard) {
  EXPECT_EQ(ask("status", R"({"position": "a1 b1 a2 b2 a3"})").answer["result"], "x");
  const char* const request = R"({"game": "connect4:4x4", "position": "1111"})";
  EXPECT_EQ(ask("state", request).answer["legal_moves"], json({"b1", "c1", "d1"}));
  EXPECT_EQ(ask("board", request).answer["rules"]["look"], "discs");
}

TEST_F(CApi, ReadsWhatItWritesAlsoAsUtf16) {
  const std::string sgf =
      ask("convert", R"({"game": "renju", "position": "h8 i9", "to": "sgf", "x": "Ann"})")
          .answer["text"];
  std::string wide = "\xff\xfe";
  for (const char letter : sgf) wide += {letter, '\0'};
  json game = ask("records", nullptr, wide).answer["games"][0];
  EXPECT_EQ(game["game"], "renju");
  EXPECT_EQ(game["x"], "Ann");
  EXPECT_EQ(game["moves"], json({"h8", "i9"}));
}

TEST_F(CApi, ListsEveryRecordUnlessLimited) {
  std::string lines;
  for (int count = 0; count < 600; ++count) lines += "a1 b2\n";
  EXPECT_EQ(ask("records", nullptr, lines).answer["games"].size(), 600);
  EXPECT_EQ(ask("records", R"({"limit": 2})", lines).answer["games"].size(), 2);
}

TEST_F(CApi, LeavesNoOptionBehindForTheNextRequest) {
  EXPECT_EQ(run("analyse", nullptr).answer["moves"].size(), 9);
  EXPECT_EQ(run("best", nullptr).answer["moves"].size(), 1);
  EXPECT_EQ(run("best", R"({"lines": 3})").answer["moves"].size(), 3);
  EXPECT_EQ(run("solve", nullptr).answer["moves"].size(), 1);
}

TEST_F(CApi, NamesTheCauseOfBadInput) {
  expectRefused(run("best", "[1"), "one JSON object");
  expectRefused(run("best", R"({"position": "a1 a1"})"), "move 2");
  expectRefused(run("best", R"({"movetime": -1})"), "movetime");
  expectRefused(run("solve", R"({"move_time": 1})"), "unknown key 'move_time'");
  expectRefused(run("dance", nullptr), "there are best, solve");
  expectRefused(run(nullptr, nullptr), "null pointer");
  expectRefused(ask("status", "{\"game\": \"\xff\"}"), "one JSON object");
  expectRefused(ask("records", nullptr), "no game");
  expectUsable();
}

TEST_F(CApi, RefusesBadOptionsAndNullPointers) {
  kinrow_engine* other = engine_;
  expectRefused(replyOf([&](char** text) { return kinrow_open(R"({"hash": 0})", &other, text); }),
                "hash");
  EXPECT_EQ(other, nullptr);
  EXPECT_EQ(kinrow_open(nullptr, nullptr, nullptr), KINROW_BAD_INPUT);
  EXPECT_EQ(kinrow_query("records", nullptr, nullptr, 1, nullptr), KINROW_BAD_INPUT);
  EXPECT_EQ(kinrow_run(nullptr, "best", nullptr, nullptr, nullptr, nullptr, nullptr),
            KINROW_BAD_INPUT);
}

TEST_F(CApi, ProgressCanStopASearch) {
  onProgress_ = [](const json& progress) { return progress["depth"] >= 3 ? 1 : 0; };
  const Reply reply = run("best", R"({"game": "renju", "position": "h8 i9", "depth": 90})");
  EXPECT_EQ(reply.status, KINROW_OK);
  EXPECT_THAT(reply.answer["depth"].get<int>(), testing::AnyOf(3, 4));
  expectUsable();
}

TEST_F(CApi, PollsOnTheCallersThreadAndStops) {
  for (const char* options : {R"({"threads": 1})", R"({"threads": 3})"}) {
    reopen(options);
    std::vector<std::thread::id> callers;
    onPoll_ = [&] {
      callers.push_back(std::this_thread::get_id());
      return callers.size() == 3 ? 1 : 0;
    };
    EXPECT_EQ(run("solve", kEndless).answer["verdict"], "unknown");
    EXPECT_EQ(callers, std::vector(3, std::this_thread::get_id()));
    expectUsable();
  }
}

TEST_F(CApi, AnotherThreadCanStopASearch) {
  std::atomic<bool> started = false;
  onPoll_ = [&] {
    started = true;
    started.notify_all();
    return 0;
  };
  const std::jthread stopper([&] {
    started.wait(false);
    kinrow_stop(engine_);
  });
  EXPECT_EQ(run("solve", kEndless).answer["verdict"], "unknown");
  expectUsable();
}

TEST_F(CApi, AStoppedReviewHasTheLaterMoves) {
  onProgress_ = [](const json& move) { return move["number"] == 3 ? 1 : 0; };
  json moves = run("review", R"({"position": "b2 b1 a1 c3"})").answer["moves"];
  ASSERT_EQ(moves.size(), 2);
  EXPECT_EQ(moves[0]["move"], "a1");
}

TEST_F(CApi, AStoppedBenchHasNoSignature) {
  onPoll_ = [] { return 1; };
  const Reply reply = run("bench", nullptr);
  EXPECT_EQ(reply.status, KINROW_OK);
  EXPECT_TRUE(reply.answer.at("signature").is_null());
}

TEST_F(CApi, RefusesASecondRunWhileOneLasts) {
  onPoll_ = [&] {
    expectRefused(run("best", nullptr), "already running");
    return 1;
  };
  EXPECT_EQ(run("solve", kEndless).status, KINROW_OK);
  expectUsable();
}

TEST_F(CApi, NoExceptionOfACallbackCrossesIt) {
  onPoll_ = []() -> int { throw std::runtime_error("from the poll"); };
  const Reply reply = run("solve", kEndless);
  EXPECT_EQ(reply.status, KINROW_FAILED);
  EXPECT_EQ(reply.answer["error"], "from the poll");
  onPoll_ = nullptr;
  onProgress_ = [](const json&) -> int { throw 1; };
  EXPECT_EQ(run("best", R"({"game": "renju", "position": "h8 i9"})").status, KINROW_FAILED);
  expectUsable();
}

}  // namespace
