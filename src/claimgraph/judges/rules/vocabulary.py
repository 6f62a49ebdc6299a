"""Which English words say the same thing, and which say nothing that matters to a comparison."""

from collections import defaultdict
from importlib.resources import files

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set


def _read_synonyms() -> dict[str, dict[str, str]]:
    """For each section of the list, each word with the one that stands for it."""
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    section = ""
    for line in files(__package__).joinpath("synonyms.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif (words := line.split()) and words[0] != "#":
            sections[section] |= dict.fromkeys(words, words[0])
    return dict(sections)


MEASURE_SYNONYMS = _read_synonyms()
PHRASES = frozenset(word for table in MEASURE_SYNONYMS.values() for word in table if "_" in word)
_IDLE = MEASURE_SYNONYMS.pop("idle")
SYNONYMS = MEASURE_SYNONYMS.pop("anywhere") | _IDLE
OPPOSITES = {
    word: state for word, state in MEASURE_SYNONYMS.pop("opposites").items() if word != state
}
BEGINNINGS = MEASURE_SYNONYMS.pop("beginnings")
STATE_SYNONYMS = MEASURE_SYNONYMS.pop("truth")
DATE_SYNONYMS = MEASURE_SYNONYMS.pop("date")

# Prepositions such as "before" and "without" change what is said, and so are not here.
FILLERS = frozenset().union(
    lexicon.ARTICLES,
    lexicon.POSSESSIVES,
    lexicon.COPULAS,
    _IDLE,
    word_set(
        """'s be been being has have had having do does did will shall of in on at to for by with as
        per into from that there any ever yet also still now currently current presently today
        actually really indeed officially official exactly precisely just and or each every
        inc ltd llc corp gmbh plc mr mrs ms dr"""
    ),
)
# What carries a figure without adding to it: "stands at", "comes with a total of".
LIGHT_VERBS = word_set(
    """measure stand come come_with reach feature run listen use sit lie set get consist comprise
    boast equal locate situate serve attract receive welcome configure equip fit make up ship
    provide possess go_on can handle process set_you_back operate own involve"""
)
LIGHT_WORDS = word_set(
    """total number count amount only overall figure level whole entire full we you typical usual
    normal expect estimate site building structure route campus complex course programme mission"""
)
# To hire, lose or need five people is not to have five.
CHANGING = word_set(
    """add gain lose hire cut drop lack want require plan aim expect target seek use sell acquire
    owe spend save raise grow increase decrease reduce fall miss remove replace share borrow
    lend order reserve exceed"""
)
# These say what is measured: a cruising speed is no top speed.
ACTIVITIES = word_set(
    """drain draw cruise idle swim walk cycle hike climb descend dive jump throw stop brake charge
    rest bake cook simmer soak chill cool wait pause sleep drive work practise meet pump flush hover
    tow lift"""
)
# What follows one of these, after a figure, does not narrow it.
REMARKS = word_set("spread arranged divided split leading ranging thanks despite so making plus")
# Who pays does not matter, if it is one of these.
PUBLIC = word_set(
    "we you drivers motorists visitors users customers guests tenants passengers people"
)
# The parts of a name that people leave off.
DESIGNATORS = word_set("ltd inc llc plc gmbh corp limited mv ms ss hms rms dr prof project river")
# Of several such statements, all may be true.
OPEN_ENDED = word_set(
    """support include offer expose accept available come_in add also another additional other extra
    more or late early answer result example"""
)
# Verbs whose past tense tells of a lasting state or a single total, unlike "ran 5 km".
LASTING = word_set(
    """be have weigh measure stand cost last employ hold seat span cover contain number total
    consist comprise kill attend acquire build reach value price rise death carry sleep perish
    fetch make_for stretch occupy go_on drag_on reign rule"""
)
# These give a total too, unless they tell of a few things that a person did.
TALLYING = word_set(
    """enrol enroll recruit gross draw attract describe produce manufacture sell write release
    take_part participate visit follow destroy injure displace serve receive welcome catalogue
    collect identify treat involve drop_out take sign compose paint"""
)
# Events that happen to a thing once. Where they happened, and by whom, does not make them two.
UNIQUE_EVENTS = word_set("birth death start build invent discover dissolve demolish sink")
# These do too, but "released in Japan" is not the event that "released in France" is.
SINGLE_EVENTS = UNIQUE_EVENTS | word_set(
    """end complete open close release happen due expire marry acquire join replace graduate retire
    sign ratify abolish destroy introduce debut crown assassinate rename merge fight hold renew fall
    land become move first last withdraw emigrate quit resign abdicate adopt incorporate unveil
    convert automate decommission discontinue abandon collapse patent qualify divorce inherit
    ordain consecrate originate settle float list approve describe repeal register knight appoint
    take_effect declare designate
    turn_professional"""
)
# "Left Acme" and "wrote Tides" happen once, though "left" and "wrote" do not.
ONCE_TO_A_NAME = word_set("leave write compose succeed")
# Whatever else is done to a thing is taken to be done once.
REPEATED_EVENTS = word_set(
    """burn sack take fortify damage flood hit strike paint extend expand enlarge widen raise lower
    elect sell update upgrade restore renovate refurbish repair inspect test service audit clean
    visit see spot sight arrest injure nominate shortlist exhibit show perform play use attack
    besiege capture raid survey dredge modernise modernize overhaul promote interview feature review
    revise edit change cut amend alter modify improve strengthen drain suspend fine sue ban invade
    occupy rob hack patch deploy check measure count weigh photograph film mention record report
    cite honour honor name vote rank rate defeat beat win contest stage host run send pay treat
    admit evacuate cancel erupt freeze park finish meet travel stay postpone delay fix work employ
    base live refit add issue print"""
)
OCCASIONS = word_set("happen hold fight")
# Too many things are called this for two notes to mean the same one.
RECURRING = word_set("meeting call appointment session class lesson game match flight trip war")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
RECEIVING = word_set("receive win award grant earn give gain obtain achieve get")
# One who receives a thing such as these receives it once.
HONOURS = word_set(
    "independence charter status degree doctorate phd knighthood citizenship licence license"
)
# A number after one of these names one thing out of many.
LABELS = word_set("port version extension ext room desk vlan code pin id")
VERSIONED = word_set("run use require pin target")

NEGATORS = word_set("not never no no_longer nor neither none nobody nothing without")
HEDGES = word_set(
    """may might could would perhaps maybe possibly probably likely unlikely presumably apparently
    allegedly supposedly purportedly reportedly arguably rumoured rumored according said says say
    claimed believed believes believe thought think thinks seems seem seemed suggests suggested
    argues argued told guess suspect hopes hope supposed proposed unconfirmed whether wrongly
    mistakenly falsely myth denies denied"""
)
# These hedge only before "that" or at the end of a sentence.
REPORTING = word_set("reports reported writes wrote states stated claims claim estimates insists")
# What is true of some, or at some times, has no opposite.
PARTIAL = word_set(
    """some many several few most certain sometimes often usually typically occasionally generally
    various either this these those such tonight yesterday tomorrow"""
)
# A title that is made of these is a place to keep notes, and not what the notes are about.
FILING_WORDS = word_set(
    """note meeting minute standup sync weekly daily week day month journal log diary inbox misc
    team call review retro retrospective planning plan kickoff onboarding handover handbook guide
    runbook playbook wiki faq doc documentation reference overview summary update status checklist
    cheat sheet cheatsheet infra infrastructure op operation devops engineering architecture setup
    configuration config deployment deploy network networking environment incident postmortem
    research reading fact trivia draft scratch todo idea general old new policy"""
)
