"""Private names that a catalogue happens to list too. The right answer is always no pin.

The public sets have almost none. These cases are invented, and were written by a model.
"""

from typing import Any

# The name, what a note says with it, and the description of each namesake in the catalogue.
_CASES = """
Maren Holt | {} approved the budget for the third quarter. | Norwegian handball player
Tobias Wren | {} is on call this weekend. | English landscape painter (1802–1871)
Priya Nandakumar | {} prefers meetings before noon. | researcher
Dana Okafor | {} leads the payments team. | Nigerian sprinter
Luis Ferreira | {} fixed the boiler in March. | Portuguese footballer; Brazilian politician
Helen Marsh | {} is allergic to peanuts. | British actress; American novelist
Jonas Ek | {} joined the company in 2021 as an accountant. | Swedish ice hockey player
Ingrid Salo | {} founded the bakery on our street. | Finnish cross-country skier
Tom Bradshaw | {} owes me forty euros. | Welsh footballer; American baseball player; musician
Yuki Harada | {} reviewed the migration script. | Japanese voice actress
Amira Haddad | {} teaches my daughter the piano. | Tunisian politician
Colm Devlin | {} lives in the flat upstairs. | Irish hurler
Nils Arvidsen | {} measured the soil samples from the north field. | Danish opera singer
Ruth Kessler | {} was born in 1984 and works at the town library. | German chemist (1901–1977)
Pavel Orlik | {} collects old radios. | Czech association football referee
Sofia Brandt | {} is the treasurer of the allotment society. | Austrian fashion model
Edwin Achebe | {} signed the lease on 4 May. | species of beetle
Clara Voss | {} is a marine biologist who studies kelp. | fictional character in a soap opera
Owen Pryce | {} is a software engineer. | Welsh rugby union player
Leila Moss | {} is our head of design. | American politician
Anders Holm | {} is a glaciologist at the polar institute. | American comedian and actor
Nora Quill | {} is a dentist in Leeds. | Irish singer-songwriter
Hugo Lantz | {} was the founder of our choir. | Swedish fencer
Meera Joshi | {} is a pastry chef. | Indian television actress; chemist
Tern | {} is a tool that checks our invoices. | family of seabirds; river in England
Copperleaf | {} is an internal wiki. | genus of plants
Ashgrove | {} is a small accounting firm. | suburb of Brisbane, Australia
Windrose | {} is my sailing dinghy. | Italian power metal band
Martin | {} will bring the projector. | male given name; family name; city in Slovakia
Alice | {} moved the stand-up to ten o'clock. | female given name; city in Texas; 1990 film
Sam | {} wants the report by Friday. | unisex given name; family name
Biscuit | Our dog {} had his vaccinations today. | baked food product; type of unglazed porcelain
Falcon | {} is our internal billing service. | genus of birds; family of launch vehicles
Juniper | {} stores its sessions in Redis. | genus of plants
Atlas | The {} rollout was delayed by two sprints. | Titan in Greek mythology; collection of maps
Bluebird | {} is the code name of the new checkout page. | genus of birds; 2013 film
Project Lantern | {} will replace the old invoicing tool. | 2009 studio album
Project Heron | {} ships to customers in June. | military operation in the Second World War
Nightjar | {} runs the backups at two in the morning. | family of birds
Kestrel | {} needs a new database index. | bird of prey; rocket engine
Marigold | The staging server {} ran out of disk space. | 2007 film; genus of plants
Tidewater | {} parses the sensor logs and writes a daily summary. | region of Virginia
Larkspur | {} is written in Go and has three maintainers. | city in California; plant
Oakridge | We closed the {} deal last week. | city in Oregon, United States
Halcyon | {} failed its load test on Tuesday. | 2012 studio album; genus of birds
Quillon | {} sends the weekly newsletter. | commune in Chile
Blue Room | The {} seats eight and has a whiteboard. | 2002 film; painting by Pablo Picasso
Northgate Labs | {} sent us a quote for water testing. | defunct record label
Harbor Street Cafe | {} closes early on Mondays. | 1998 novel
Brightwell | {} supplies our printer paper. | village in Suffolk, England
Vantage Point | {} is the dashboard that sales uses. | 2008 film
Red Fern | {} is the name of our book club. | 1974 film; racehorse
Phase Two | {} starts once the kitchen is tiled. | 1989 studio album
Morning Sync | {} takes fifteen minutes. | radio programme
Greenline | {} tracks how much compost we make. | former airline; bus service in London
The Annex | {} has a leaking roof. | neighbourhood of Toronto, Canada
Saltmarsh | {} is my unfinished board game. | coastal ecosystem
Velmora | {} raised its prices by four percent. | genus of moths
"""


def namesake_rows() -> list[dict[str, Any]]:
    """In the form of the public sets' rows."""
    rows = []
    for number, line in enumerate(_CASES.strip().splitlines(), 1):
        name, sentence, described = line.split(" | ")
        candidates = [
            {"id": f"Q{800_000_000 + 10 * number + rank}", "label": name, "description": text}
            for rank, text in enumerate(described.split("; "))
        ]
        row = {"search": name, "sentence": sentence.format(name), "candidates": candidates}
        rows.append(row | {"gold": None})
    return rows
