#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/io/json.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/verify/certificate.h"

namespace kinrow {
namespace {

/// What the file proves. Throws Error if it proves nothing.
std::string describeProof(const std::string& path, const std::optional<Game>& wanted, bool asJson) {
  const verify::Certificate certificate =
      verify::parseCertificate(verify::kFormat.read(path), path);
  const Position& position = certificate.position;
  const std::string game = position.game().spec();
  if (wanted && *wanted != position.game()) {
    throw Error("the certificate is for " + game + ", not " + wanted->spec());
  }
  const uint64_t moves = verify::checkCertificate(certificate);
  const std::string_view claim =
      Verdict{certificate.claim, certificate.claim, std::nullopt, false}.name();
  if (asJson) {
    return jsonLine({{"valid", true},
                     {"game", game},
                     {"fen", toFen(position)},
                     {"verdict", claim},
                     {"moves", moves}});
  }
  return fmt::format("valid: {} for {} to move in {} at {}  ({} moves checked)", claim,
                     letterOf(position.toMove()), game, toFen(position),
                     abbreviate(static_cast<double>(moves)));
}

std::string describeFault(const Error& error, bool asJson) {
  if (!asJson) return std::string("invalid: ") + error.what();
  return jsonLine({{"valid", false}, {"error", error.what()}});
}

int runVerify(const Arguments& arguments) {
  if (arguments.operands().size() != 1) throw Error("verify takes one FILE; see --help");
  const std::string& path = arguments.operands()[0];
  const std::optional<Game> game = gameFrom(arguments);
  const bool asJson = wantsJson(arguments);
  if (std::error_code ignored; !std::filesystem::is_regular_file(toPath(path), ignored)) {
    throw Error("there is no file " + quotePath(path));
  }
  std::string answer;
  int status = kExitDone;
  try {
    answer = describeProof(path, game, asJson);
  } catch (const Error& error) {
    answer = describeFault(error, asJson);
    status = kExitCheckFailed;
  }
  printLine(answer);
  return status;
}

}  // namespace

Command verifyCommand() {
  return {"verify",
          "FILE",
          "check a certificate",
          "Checks a proof that `solve --certificate` wrote, with the plain referee and no search.\n"
          "It prints the game, the position and what is proved, and exits with 0; or else the\n"
          "fault, and exits with 1. With --game, the certificate must be for that game.",
          {"kinrow verify draw.proof", "kinrow verify --game mnk:7x7:5 --format json draw.proof"},
          {},
          runVerify};
}

}  // namespace kinrow
