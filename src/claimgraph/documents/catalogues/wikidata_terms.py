"""English for Wikidata's common properties and units, for replies that come without labels."""


def _table(text: str) -> dict[str, str]:
    entries = (entry.split() for entry in text.split(";"))
    return {id_: " ".join(label) for id_, *label in entries}


PROPERTIES = _table(
    """P6 head of government; P17 country; P19 place of birth; P20 place of death;
    P21 sex or gender; P22 father; P25 mother; P26 spouse; P27 country of citizenship;
    P30 continent; P31 instance of; P35 head of state; P36 capital; P37 official language;
    P38 currency; P39 position held; P40 child; P47 shares border with; P50 author;
    P54 member of sports team; P57 director; P58 screenwriter; P61 discoverer or inventor;
    P69 educated at; P84 architect; P86 composer; P101 field of work;
    P102 member of political party; P103 native language; P105 taxon rank; P106 occupation;
    P108 employer; P112 founded by; P115 home venue; P118 league; P119 place of burial;
    P123 publisher; P127 owned by; P131 located in the administrative territorial entity;
    P135 movement; P136 genre; P137 operator; P138 named after; P140 religion or worldview;
    P144 based on; P149 architectural style; P150 contains the administrative territorial entity;
    P155 follows; P156 followed by; P159 headquarters location; P161 cast member; P162 producer;
    P166 award received; P169 chief executive officer; P170 creator; P171 parent taxon;
    P172 ethnic group; P175 performer; P176 manufacturer; P178 developer;
    P179 part of the series; P184 doctoral advisor; P186 made from material;
    P190 twinned administrative body; P206 located in or next to body of water; P212 ISBN-13;
    P213 ISNI; P214 VIAF ID; P225 taxon name; P227 GND ID; P236 ISSN;
    P244 Library of Congress authority ID; P264 record label; P268 BnF ID;
    P275 copyright license; P276 location; P277 programmed in; P279 subclass of;
    P281 postal code; P286 head coach; P297 ISO 3166-1 alpha-2 code; P306 operating system;
    P345 IMDb ID; P348 software version identifier; P355 has subsidiary; P356 DOI; P361 part of;
    P364 original language; P397 parent astronomical body; P402 OpenStreetMap relation ID;
    P407 language of work or name; P413 position played on team; P421 located in time zone;
    P434 MusicBrainz artist ID; P452 industry; P459 determination method; P463 member of;
    P473 local dialing code; P485 archives at; P488 chairperson; P495 country of origin;
    P496 ORCID iD; P509 cause of death; P512 academic degree; P518 applies to part;
    P527 has part(s); P528 catalog code; P551 residence; P569 date of birth; P570 date of death;
    P571 inception; P575 time of discovery or invention;
    P576 dissolved, abolished or demolished date; P577 publication date; P580 start time;
    P582 end time; P585 point in time; P625 coordinate location; P641 sport; P642 of;
    P646 Freebase ID; P734 family name; P735 given name; P737 influenced by;
    P740 location of formation; P742 pseudonym; P749 parent organization;
    P768 electoral district; P793 significant event; P800 notable work; P812 academic major;
    P856 official website; P921 main subject; P937 work location; P973 described at URL;
    P1001 applies to jurisdiction; P1011 excluding; P1012 including; P1037 director or manager;
    P1082 population; P1083 maximum capacity; P1128 employees; P1174 visitors per year;
    P1196 manner of death; P1303 instrument; P1324 source code repository URL;
    P1329 phone number; P1340 eye color; P1343 described by source; P1344 participant in;
    P1365 replaces; P1366 replaced by; P1376 capital of; P1411 nominated for;
    P1412 languages spoken, written or signed; P1433 published in; P1435 heritage designation;
    P1448 official name; P1449 nickname; P1454 legal form; P1476 title; P1477 birth name;
    P1480 sourcing circumstances; P1532 country for sport; P1538 number of households;
    P1549 demonym; P1559 name in native language; P1566 GeoNames ID;
    P1619 date of official opening; P1686 for work; P1705 native label; P1813 short name;
    P1830 owner of; P1889 different from; P1971 number of children; P2002 X username;
    P2031 start of work period; P2032 end of work period; P2037 GitHub username; P2043 length;
    P2044 elevation above sea level; P2046 area; P2047 duration; P2048 height; P2049 width;
    P2067 mass; P2139 total revenue; P2196 number of students; P2241 reason for deprecated rank;
    P2386 diameter; P2950 Nomisma ID; P3373 sibling; P3831 object has role;
    P5102 nature of statement; P6375 street address; P6379 has works in the collection;
    P6886 writing language; P8687 social media followers; P10205 Numista type number"""
)

# Each unit's name, and after a slash its plural where that is not the name with an "s".
_UNITS = _table(
    """Q11573 metre; Q828224 kilometre; Q174728 centimetre; Q174789 millimetre; Q3710 foot/feet;
    Q218593 inch/inches; Q253276 mile; Q25343 square metre; Q712226 square kilometre;
    Q232291 square mile; Q35852 hectare; Q81292 acre; Q25517 cubic metre; Q11582 litre;
    Q11570 kilogram; Q41803 gram; Q191118 tonne; Q100995 pound; Q11574 second; Q7727 minute;
    Q25235 hour; Q573 day; Q577 year; Q11229 percent/percent; Q28390 degree; Q11579 kelvin;
    Q25267 degree Celsius/degrees Celsius; Q180154 kilometre per hour/kilometres per hour;
    Q182429 metre per second/metres per second; Q1811 astronomical unit; Q25236 watt;
    Q4917 United States dollar; Q4916 euro; Q25224 pound sterling/pounds sterling"""
)
UNITS = {id_: forms.partition("/")[0] for id_, forms in _UNITS.items()}
PLURALS = {UNITS[id_]: forms.partition("/")[2] or f"{forms}s" for id_, forms in _UNITS.items()}

# Values of qualifiers that weaken a statement, which must not be lost for want of a label.
HEDGES = _table("Q5727902 circa; Q18122778 presumably; Q30230067 possibly; Q18912752 disputed")
