from labsim.analysis.precision import play_rates
from labsim.experiments.common.plan import Plan


class LengthsPlan(Plan):
    def enter_matchups(self):
        for matchup in self.base.matchups:
            self.enter(matchup)

    def play(self, rounds):
        rows = []
        for place, games in enumerate(play_rates(rounds)):
            turns = rounds.table("games", place, games).collect()["turns"]
            long = int((turns >= self.settings["turns"]).sum())
            rows.append({"matchup": self.matchups[place].id, "games": games, "long": long})
        return rows
