from labsim.reporting.blocks import Section, Table
from labsim.reporting.result import Result


class LengthsResult(Result):
    def headline(self):
        long = sum(row["long"] for row in self.rows)
        return f"{long} games last {self.settings['turns']} turns or more."

    def sections(self):
        lines = [{"Matchup": row["matchup"], "Long": str(row["long"])} for row in self.rows]
        yield Section("answer", "Long games", [Table.of("In each matchup", lines)])
