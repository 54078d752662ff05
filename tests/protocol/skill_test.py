"""Skill Level and Seed, as a GUI's user meets them."""

from driver import Engine, EngineTest

GAMES = ["connect4", "mnk:7x7:4", "freestyle", "renju", "caro"]


def play(game: str, players: list[Engine]) -> tuple[str, list[str]]:
    moves: list[str] = []
    for player in players:
        player.set_position(game)
        player.send("uginewgame")
    while True:
        mover = players[len(moves) % 2]
        mover.send(" ".join(["position startpos moves", *moves]))
        if (result := mover.query("result")) != "none":
            return result, moves
        moves.append(mover.go("nodes 2000").move)


def can_be_beaten(engine: Engine, moves: list[str]) -> bool:
    """Whether any play by the first player wins against the engine's replies."""
    engine.send(" ".join(["position startpos moves", *moves]))
    if (result := engine.query("result")) != "none":
        return result == "p1win"
    choices = [engine.go("nodes 2000").move] if len(moves) % 2 else engine.query("moves").split()
    return any(can_be_beaten(engine, [*moves, move]) for move in choices)


class Skill(EngineTest):
    def start_player(self, level: int, seed: int = 0) -> Engine:
        engine = self.start("--hash", "2")
        engine.set("Skill Level", level)
        engine.set("Seed", seed)
        return engine

    def test_the_weakest_level_loses_to_full_strength(self) -> None:
        strong, weak = self.start_player(20), self.start_player(0)
        for game in GAMES:
            results = []
            for seed in range(6):
                weak.set("Seed", seed)
                results.append(play(game, [strong, weak])[0])
            self.assertGreaterEqual(results.count("p1win"), 4, game)

    def test_only_a_weak_level_can_be_beaten_at_tic_tac_toe(self) -> None:
        self.assertFalse(can_be_beaten(self.start_player(20), []))
        self.assertTrue(all(can_be_beaten(self.start_player(0, seed), []) for seed in range(4)))

    def test_the_seed_decides_the_mistakes(self) -> None:
        def game_with(seed: int) -> str:
            player = self.start_player(3, seed)
            return " ".join(play("connect4", [player, player])[1])

        self.assertEqual(game_with(1), game_with(1))
        self.assertGreater(len({game_with(seed) for seed in range(4)}), 2)

    def test_mistakes_are_plausible(self) -> None:
        engine = self.start_player(0)
        for seed in range(20):
            engine.set("Seed", seed)
            engine.set_position("freestyle", "h8 h9 i8 g8".split())
            self.assertRegex(engine.go("nodes 2000").move, "^[d-l]([5-9]|1[0-2])$")

    def test_a_lost_game_is_still_defended(self) -> None:
        engine = self.start_player(2)
        for seed in range(10):
            engine.set("Seed", seed)
            engine.set_position("freestyle", "h8 h9 i8 g10 j8 m12 k8".split())
            self.assertIn(engine.go("nodes 2000").move, ["g8", "l8"])
