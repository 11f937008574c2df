"""Every choice that the rules put to a player."""

from typing import Final, final

from mypy_extensions import i64

# What a question's answers are. Cards are offered in a pile, and all the rest in a bit set.
A_CARD: Final = 0
A_COUNTRY: Final = 1
A_USE: Final = 2
AN_ORDER: Final = 3
YES_OR_NO: Final = 4
A_POSTURE: Final = 5
A_CELL: Final = 6
A_PLOT: Final = 7
A_NUMBER: Final = 8
AN_EVENT_MARKER: Final = 9

QUESTIONS: Final[list["Question"]] = []


@final
class Question:
    def __init__(self, kind: str, answers: i64, rule: str, text: str) -> None:
        self.kind = kind
        self.answers = answers
        self.rule = rule
        self.text = text
        self.index: i64 = len(QUESTIONS)
        QUESTIONS.append(self)


# Playing a card
CARD: Final = Question("card", A_CARD, "5.2.2", "which card to play")
LAST_CARD: Final = Question("last-card", A_USE, "5.2.4", "play, hold or discard the last card")
ORDER: Final = Question("order", AN_ORDER, "6.3.2.1", "operation or triggered event first")
USE: Final = Question("use", A_USE, "6.1", "what to use the card, or a granted operation, for")
SPEND_RESERVES: Final = Question("spend-reserves", YES_OR_NO, "6.3.3.1", "whether to add Reserves")

# US operations
WAR_OF_IDEAS_IN: Final = Question("war-of-ideas", A_COUNTRY, "7.2", "where to wage War of Ideas")
DEPLOY_FROM: Final = Question("deploy-from", A_COUNTRY, "7.3.1", "where troops deploy from")
DEPLOY_TO: Final = Question("deploy-to", A_COUNTRY, "7.3.3", "where troops deploy or withdraw to")
SEND_NATO: Final = Question("send-nato", YES_OR_NO, "7.3.1", "whether NATO leaves the map too")
TROOPS: Final = Question("troops", A_NUMBER, "7.3.1", "how many troop cubes move")
REGIME_CHANGE_IN: Final = Question("regime-change", A_COUNTRY, "7.3.4", "whose regime to change")
INVADE_FROM: Final = Question("regime-change-from", A_COUNTRY, "7.3.4", "where its troops start")
WITHDRAW_FROM: Final = Question("withdraw", A_COUNTRY, "7.3.5", "where to withdraw from")
DISRUPT_IN: Final = Question("disrupt", A_COUNTRY, "7.4.1", "where to Disrupt")
DISRUPT_CELL: Final = Question("disrupt-cell", A_CELL, "7.4.2", "which cell a Disrupt affects")
ALERT_IN: Final = Question("alert", A_COUNTRY, "7.5.2", "where to remove a plot")
WHICH_PLOT: Final = Question("which-plot", A_PLOT, "7.5.2", "which of a country's plots")
REASSESS_WITH: Final = Question("reassess-with", A_CARD, "7.6.2", "a Reassessment's second card")
REASSESS_ORDER: Final = Question(
    "reassess-order", A_CARD, "7.6.3", "whose event comes next; done switches the posture"
)

# Jihadist operations: one question for each die, with done on offer after the first
RECRUIT_IN: Final = Question("recruit", A_COUNTRY, "8.2.2", "where to roll for Recruit")
TRAVEL_FROM: Final = Question("travel-from", A_COUNTRY, "8.3.3", "where a cell travels from")
TRAVEL_TO: Final = Question("travel-to", A_COUNTRY, "8.3.1", "where that cell travels to")
TRAVELLER: Final = Question("traveller", A_CELL, "8.3.1", "which cell travels")
JIHAD_IN: Final = Question("jihad", A_COUNTRY, "8.4", "where to roll for Jihad")
MAJOR_JIHAD_IN: Final = Question("major-jihad", A_COUNTRY, "8.4.2", "where to wage Major Jihad")
ALSO_MAJOR: Final = Question("also-major", YES_OR_NO, "8.4.2", "whether it is Major here too")
USE_SADR: Final = Question("use-sadr", YES_OR_NO, "8.4", "whether Sadr supports a roll")
PLOT_IN: Final = Question("plot", A_COUNTRY, "8.5.1", "where to roll for Plot")
PLOT_MARKER: Final = Question("plot-marker", A_PLOT, "8.5.2", "which marker to place")
REMOVE_CADRE: Final = Question("remove-cadre", A_COUNTRY, "4.8.4", "which Cadre to give up, if any")

# Unblocked plots
RESOLVE_PLOT: Final = Question("resolve-plot", A_COUNTRY, "8.5.6", "whose plot resolves next")
REROLL_POSTURE: Final = Question("reroll-posture", YES_OR_NO, "8.5.6", "whether a WMD rolls again")
ROLL_POSTURE: Final = Question("roll-posture", A_COUNTRY, "8.5.6", "whose posture is rolled")

# Events and set-up
REMOVE_CELL: Final = Question("remove-cell", A_COUNTRY, "6.2.1", "where to remove cells")
LOST_CELL: Final = Question("lost-cell", A_CELL, "6.2.1", "which cell is removed")
PLACE_CELL: Final = Question("place-cell", A_COUNTRY, "6.2.1", "where to place cells")
PLACE_PLOT: Final = Question("place-plot", A_COUNTRY, "6.2.1", "where to place a plot")
SEEK_RECRUITS: Final = Question("seek-recruits", A_COUNTRY, "6.2.1", "where an event recruits")
SEEK_WMD: Final = Question("seek-wmd", A_COUNTRY, "6.2.1", "where to roll for a WMD")
ADD_AID: Final = Question("add-aid", A_COUNTRY, "6.2.1", "who gets Aid, and what comes with it")
BESIEGE: Final = Question("besiege", A_COUNTRY, "6.2.1", "who gets Besieged Regime")
RELIEVE: Final = Question("relieve", A_COUNTRY, "6.2.1", "who loses Besieged Regime")
IMPROVE: Final = Question("improve", A_COUNTRY, "6.2.1", "whose governance improves")
WORSEN: Final = Question("worsen", A_COUNTRY, "6.2.1", "whose governance worsens")
WIN_OVER: Final = Question("win-over", A_COUNTRY, "6.2.1", "which Adversary may become Neutral")
ESTRANGE: Final = Question("estrange", A_COUNTRY, "6.2.1", "who shifts toward Adversary")
SET_POSTURE_OF: Final = Question("set-posture", A_COUNTRY, "6.2.1", "whose posture to set")
POSTURE: Final = Question("posture", A_POSTURE, "6.2.1", "which posture a country takes")
BACKLASH_IN: Final = Question("backlash", A_COUNTRY, "6.2.1", "where Backlash marks a plot")
IRAN_TARGET: Final = Question("iran", A_COUNTRY, "6.2.1", "the Shia-Mix country that Iran acts in")
EX_KGB_TARGET: Final = Question("ex-kgb", A_COUNTRY, "6.2.1", "the Caucasus or Central Asia")
INVADE_NOW: Final = Question("regime-change-now", YES_OR_NO, "6.2.1", "whether to invade at once")
LEAK_MARKER: Final = Question("leak", AN_EVENT_MARKER, "6.2.1", "which marker Leak flips")
DISCARD_CARD: Final = Question("discard", A_CARD, "6.2.1", "which card to discard")
EXTRA_CARD: Final = Question("extra-card", A_CARD, "6.2.1", "a further card to play, if any")
SECOND_CARD: Final = Question("second-card", A_CARD, "6.2.1", "the card that an event recruits by")
TAKE_CARD: Final = Question("take-card", A_CARD, "6.2.1", "which card Oil Price Spike takes back")

# The solitaire Jihadist. Where done is on offer, it leaves the rest to Radicalization.
BOT_OPERATION: Final = Question("bot-operation", A_USE, "9.4.1", "which operation")
BOT_RECRUIT: Final = Question("bot-recruit", A_COUNTRY, "9.4.2.5", "where the card recruits")
BOT_JIHAD: Final = Question("bot-jihad", A_COUNTRY, "9.4.2.4", "whose cells roll Minor Jihad next")
BOT_PLOT: Final = Question("bot-plot", A_COUNTRY, "9.4.2.2", "whose cells roll for Plot next")
BOT_TRAVEL_TO: Final = Question("bot-travel-to", A_COUNTRY, "9.4.2.6", "the next destination")
BOT_TRAVEL_FROM: Final = Question("bot-travel-from", A_COUNTRY, "9.4.2.6.1", "that cell's origin")
RADICAL_CELL: Final = Question("radical-cell", A_COUNTRY, "9.4.3", "where a cell appears")
RADICAL_TRAVEL: Final = Question("radical-travel", A_COUNTRY, "9.4.3", "where a cell travels to")
RADICAL_PLOT: Final = Question("radical-plot", A_COUNTRY, "9.4.3", "where a plot appears")
RADICAL_WORSEN: Final = Question("radical-worsen", A_COUNTRY, "9.4.3", "whose governance worsens")

# An event's data has a `choose` whose effects fit none of the questions above.
EVENT_COUNTRY: Final = Question("event-country", A_COUNTRY, "6.2.1", "where an event acts")
