"""Which English words say the same thing, and which say nothing that matters to a comparison.

Words are listed in their base forms. `a_b` is a phrase, and the first word of a line stands for
all the others.
"""

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules.values import COUNT, MONEY


def _synonyms(lines: str) -> dict[str, str]:
    groups = (line.split() for line in lines.strip().splitlines())
    return {word: group[0] for group in groups for word in group}


SYNONYMS = _synonyms(
    """
    birth born birthday birthdate date_of_birth
    death die pass_away date_of_death
    start begin commence founded establish founding foundation inception form create set_up
    start date_from date_back found exist_since operate_since
    end cease conclude
    complete finish completion
    build construct erect
    open inaugurate opening open_its_door
    close shut shut_down closure closing
    release publish come_out launch publication go_on_sale go_live go-live premiere ship_on ship_in
    happen take_place occur schedule
    due deadline submit
    expire expiry expiration run_out valid_until
    marry wed wedding marriage
    acquire buy purchase acquisition take_over
    dissolve disband
    demolish pull_down
    discover discovery
    invent invention
    strike mint
    keep retain retention
    require need
    allow permit
    child kid
    memory ram
    storey floor story
    screen display
    timeout time_out
    car automobile
    film movie
    limit maximum max cap top_speed
    minimum min
    average mean
    boil boiling_point
    melt melting_point
    freeze freezing_point
    year annual annually yearly per_annum
    month monthly
    week weekly
    day daily
    night nightly
    hour hourly
    favourite favorite
    colour color
    license licence
    ceo chief_executive chief_executive_officer
    cto chief_technology_officer
    cfo chief_financial_officer
    headquarters headquarter hq head_office headquartered
    capital capital_city
    birthplace place_of_birth birth_place
    elevation above_sea_level altitude
    no_longer
    come_in
    in_fact
    """
)

# Words that mean one thing beside a figure of a certain dimension. The line that opens with a
# dash holds those that only repeat the dimension, as "weighs" does beside grams.
MEASURE_SYNONYMS = {
    dimension: _synonyms(lines)
    for dimension, lines in {
        "mass": "- weigh weight mass heavy weigh_in tip_the_scale",
        "length": """
            height tall high rise tower_over
            length long stretch extend flow
            distance away far
            width wide broad breadth
            depth deep
            thickness thick
            diameter across""",
        "area": "- area cover size occupy span surface spread",
        "volume": "- contain volume capacity hold size",
        "duration": """
            - last duration long length take time life runtime running period valid after
            age old""",
        "speed": "- speed travel go fast velocity \n limit top",
        "data": "- contain size capacity large big space \n draw use consume",
        "power": "- power \n output generate produce deliver \n draw use consume consumption",
        "temperature": "- temperature point",
        "share": "- contain",
        "charge": "- capacity",
        "energy": "- capacity energy",
        MONEY: """
            - cost price sell retail fee go build
            revenue turnover sale earn
            value worth valuation
            budget
            salary wage""",
        COUNT: """
            - contain size strong long tall high rate worldwide collection
            limit allow
            employee employ staff headcount workforce worker staff_member work
            population inhabitant resident home_to populate live
            capacity seat hold accommodate house carry seating spectator
            student pupil enrol enroll enrolment enrollment
            member membership
            age old""",
    }.items()
}
PHRASES = frozenset(
    phrase for table in (SYNONYMS, *MEASURE_SYNONYMS.values()) for phrase in table if "_" in phrase
)

# Prepositions such as "before" and "without" change what is said, and so are not here.
FILLERS = frozenset().union(
    lexicon.ARTICLES,
    lexicon.POSSESSIVES,
    lexicon.COPULAS,
    word_set(
        """'s be been being has have had having do does did will shall of in on at to for by with as
        per into from that there any ever yet also still now currently current presently today
        in_fact actually really indeed officially official exactly precisely just and or each every
        inc ltd llc corp gmbh plc mr mrs ms dr"""
    ),
)
# What carries a figure without adding to it: "stands at", "comes with a total of".
LIGHT_WORDS = word_set(
    """measure stand come total number count reach feature run listen use sit lie set get consist
    comprise boast amount equal only overall figure level locate situate serve attract receive
    welcome configure equip fit make up ship"""
)
# Of several such statements, all may be true.
OPEN_ENDED = word_set(
    """support include offer expose accept available come_in add also another additional other extra
    more or late early answer result example"""
)
# Verbs whose past tense tells of a lasting state or a single total, unlike "ran 5 km".
LASTING = word_set(
    """be have weigh measure stand cost last employ hold seat span cover contain number total
    consist comprise kill attend acquire build reach value price rise death carry"""
)
# Events that happen to a thing once. Where they happened, and by whom, does not make them two.
UNIQUE_EVENTS = word_set("birth death start build invent discover dissolve demolish sink")
# These do too, but "released in Japan" is not the event that "released in France" is.
SINGLE_EVENTS = UNIQUE_EVENTS | word_set(
    """end complete open close release happen due expire marry acquire join replace graduate retire
    sign ratify abolish destroy introduce debut crown assassinate rename merge fight hold renew fall
    land become move first last"""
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
