"""What is typically said of each kind of thing.

A birth and a job share no topic, and nor do a weight and a designer, yet each two are said of one
kind of thing. A claim is matched to these phrases by meaning, so their wording hardly matters.
A phrase that suits several kinds is listed under each.
"""

_MADE = "was designed by; was introduced in 1960; was discontinued; costs 50 dollars"
_SIZED = "weighs 40 kilograms; is 30 centimetres long"
_SITED = "is located in the north of the country; is in the county; is visited by tourists"
_PUBLISHED = "was released in 1999; won an award; was praised by critics; sold a million copies"

_PHRASES = {
    "person": "was born in 1950; was born in the city; died in 1990; died of an illness; "
    "is buried in the cemetery; married and had children; is the son of; studied at university; "
    "works for the company; is a scientist; is a writer and artist; is a singer and actor; "
    "plays for the football club; had a career in sport; was elected to office; served in the "
    "army; won a prize; lives in the town; is a citizen of the country; speaks English; likes "
    "and prefers; said in an interview; discovered and invented; joined the team; is 1.8 m tall; "
    "was king and ruled; wrote a book; is a manager; has a diet and health condition",
    "place": f"{_SITED}; is a city; is the capital; is a country; is an island; has a population "
    "of 50,000; covers 200 square kilometres; has a mild climate; borders the region; is governed "
    "by a mayor; was settled in 1700; was conquered in the war; hosted the games; has an official "
    "language; has an economy based on trade; lies on the coast; has museums and parks",
    "river or mountain": f"{_SITED}; is a river; flows into the sea; is a lake; is a mountain; "
    "rises to 3,000 metres; is 900 kilometres long; has tributaries; was first explored in 1850",
    "building": f"{_SITED}; is a building; was built in 1900; opened in 1930; was designed by an "
    "architect; is 100 metres tall; has 20 floors; is made of stone and steel; is owned by; is an "
    "airport with a runway; is a monument; is a stadium; was restored; weighs 5,000 tonnes",
    "organisation": "is a company; was founded in 1950; was founded by; has its headquarters in; "
    "has 500 employees; had revenue of 10 million; was acquired by; makes and sells products; "
    "is led by a chief executive; is a university with students; is a club that plays in the "
    "league; is a political party; has members; uses software; launched a service; was sued",
    "celestial body": "is a planet; is a star; is an asteroid; orbits the Sun; has moons; has an "
    "atmosphere; was discovered by an astronomer; was visited by a spacecraft; has a radius of "
    "5,000 km; has a mass and gravity; has a rocky surface; rotates once a day; is seen in the "
    "night sky; has a surface temperature; has an iron core; is named after a god",
    "substance": "is a chemical element; is a metal; is a compound; has a chemical symbol; has an "
    "atomic weight; melts and boils at a temperature; is a liquid or gas; is poisonous; is mined; "
    "is used in industry; is used in instruments; reacts with acid; is a drug that treats a "
    "disease; has a density; is traded at a price; conducts electricity; was discovered in 1800",
    "animal": f"{_SIZED}; is a species of animal; is a mammal; is a bird; is a reptile or fish; "
    "feeds on prey; is native to the forests; breeds and lays eggs; has fur or feathers; is "
    "endangered; lives for 20 years; is kept as a pet",
    "plant or food": "is a plant; is a fruit; has leaves and flowers; is grown and harvested; is "
    "a dish; has ingredients; comes from the region; is eaten cooked; contains vitamins; is a "
    "drink; tastes sweet",
    "coin": f"{_MADE}; is a coin; weighs 5 grams; has a diameter of 20 mm; is made of silver and "
    "copper; was minted from 1900 to 1920; shows a portrait on the obverse; was issued by the "
    "government; was authorised by law; was withdrawn from circulation; is valued by collectors",
    "machine": f"{_MADE}; {_SIZED}; is a car; is a ship; is an aircraft or rocket; is a device; "
    "is manufactured by; has an engine; has a top speed; was launched in 1980; is made of steel; "
    "is used to move things; has a battery",
    "software": "is a programming language; is a software library; is a database; was developed "
    "by; was released in 2010; has a new version; is open source; is written in code; runs on a "
    "server; supports a feature; has a bug; is configured with a setting; is maintained by a team",
    "book, film or game": f"{_PUBLISHED}; is a novel; is a film; is a television series; is a "
    "video game; was written by; was directed by; stars an actor; tells the story of; was "
    "published in 1900; was adapted; has a sequel; is set in; is a journal; has 300 pages",
    "music": f"{_PUBLISHED}; is a song; is an album; is a band; was recorded in the studio; was "
    "composed by; reached number one in the charts; toured; is in the rock genre",
    "mythical figure": "is a god; is a legendary creature; appears in mythology; was worshipped; "
    "is a fictional character; has magical powers; is the son of; is depicted in art",
    "event": "took place in 1900; was a battle in the war; was a treaty; is held every year; "
    "lasted three days; was won by; killed many people; was attended by; led to; was a mission",
}

KINDS = {kind: phrases.split("; ") for kind, phrases in _PHRASES.items()}
