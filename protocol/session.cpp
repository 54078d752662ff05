#include "protocol/session.h"

#include "protocol/gomocup/gomocup_session.h"
#include "protocol/uci/uci_session.h"

namespace kinrow {
namespace {

template <class Dialect>
void converse(Dialect session, protocol::Client& client, std::optional<InputLine> line) {
  while (line && session.execute(*line)) line = client.receive();
}

}  // namespace

int runSession(const SessionSettings& settings, File input, File output) {
  using protocol::GomocupSession;
  using protocol::UciSession;

  Engine engine(settings.options);
  protocol::Client client(std::move(input), std::move(output));
  client.log().open(settings.logFile);

  const std::optional<InputLine> first = client.receive();
  if (first && GomocupSession::knows(protocol::Request(*first).command)) {
    converse(GomocupSession(client, engine, settings), client, first);
  } else {
    converse(UciSession(client, engine, settings), client, first);
  }
  return 0;
}

}  // namespace kinrow
