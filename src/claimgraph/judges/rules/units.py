"""Units of measure and currencies, by every usual spelling."""

from dataclasses import dataclass

from claimgraph.judges.rules.values import MONEY


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    dimension: str
    size: float = 1.0
    zero: float = 0.0


# A line gives a unit's size and its symbols, then after a bar its names, which take a plural.
_MEASURES = {
    "mass": """
        1e-6 µg μg mcg | microgram
        1e-3 mg | milligram
        1 g | gram gramme
        1e3 kg | kilogram kilogramme kilo
        1e6 t | tonne metric_ton metric_tonne
        28.349523125 oz | ounce
        31.1034768 ozt | troy_ounce troy_oz
        453.59237 lb lbs | pound""",
    "length": """
        1e-9 nm | nanometre
        1e-6 µm μm | micrometre micron
        1e-3 mm | millimetre
        1e-2 cm | centimetre
        1 m | metre
        1e3 km | kilometre
        0.0254 ″ | inch inches
        0.3048 ft ′ | foot feet
        0.9144 yd | yard
        1609.344 mi | mile
        1852 nmi | nautical_mile
        9.4607e15 ly | light_year""",
    "area": """
        1e-4 cm² cm2 | square_centimetre
        1 m² m2 sqm | square_metre sq_m
        1e6 km² km2 | square_kilometre sq_km square_km
        1e4 ha | hectare
        4046.8564224 | acre
        0.09290304 ft² sqft | square_foot square_feet sq_ft
        2589988.110336 mi² | square_mile sq_mi""",
    "volume": """
        1e-3 ml mL cc cm³ | millilitre cubic_centimetre
        1e-2 cl | centilitre
        1 l L | litre
        1e3 m³ m3 | cubic_metre
        1e12 km³ km3 | cubic_kilometre""",
    "duration": """
        1e-3 ms | millisecond
        1 s | second sec
        60 | minute min
        3600 h | hour hr
        86400 | day
        604800 | week
        2629800 | month
        31557600 | year yr
        315576000 | decade
        3155760000 | century centuries""",
    "speed": """
        1 m/s | metres_per_second
        0.277777778 km/h kph kmh | kilometres_per_hour kilometres_an_hour km_per_hour
        1e3 km/s | kilometres_per_second
        0.44704 mph | miles_per_hour miles_an_hour
        0.514444444 kn | knot""",
    "data": """
        1 | byte
        1e3 kB KB | kilobyte
        1e6 MB | megabyte
        1e9 GB | gigabyte gig
        1e12 TB | terabyte
        1e15 PB | petabyte
        1024 KiB | kibibyte
        1048576 MiB | mebibyte
        1073741824 GiB | gibibyte
        1099511627776 TiB | tebibyte""",
    "bandwidth": "1e3 kbps kbit/s \n 1e6 Mbps Mbit/s Mb/s \n 1e9 Gbps Gbit/s Gb/s \n 8e6 MB/s",
    "frequency": "1 Hz | hertz \n 1e3 kHz \n 1e6 MHz | megahertz \n 1e9 GHz | gigahertz",
    "power": """
        1e-3 mW | milliwatt
        1 W | watt
        1e3 kW | kilowatt
        1e6 MW | megawatt
        1e9 GW | gigawatt
        745.7 hp bhp | horsepower""",
    "energy": """
        1 J | joule
        1e3 kJ | kilojoule
        4184 kcal | calorie kilocalorie
        3600 Wh | watt_hour
        3.6e6 kWh | kilowatt_hour
        3.6e9 MWh | megawatt_hour
        3.6e12 GWh | gigawatt_hour""",
    "charge": "1 mAh \n 1e3 Ah",
    "voltage": "1e-3 mV \n 1 V | volt \n 1e3 kV | kilovolt",
    "current": "1e-3 mA | milliamp \n 1 A | amp ampere",
    "pressure": "1 Pa | pascal \n 100 hPa mbar \n 1e3 kPa \n 1e6 MPa \n 1e5 bar \n 6894.757 psi",
    "share": "1 % | percent per_cent",
    # Whether these are long or short, US or imperial, is seldom said.
    "tons": "1 | ton",
    "gallons": "1 gal | gallon",
    "degrees": "1 ° | degree",
}
_TEMPERATURES = (
    (Unit("°C", "temperature", 1, 273.15), "°C ºC ℃ C | celsius degrees_celsius degrees_c °_c"),
    (Unit("°F", "temperature", 5 / 9, 255.372222), "°F ºF ℉ F | degrees_fahrenheit degrees_f °_f"),
    (Unit("K", "temperature"), "| kelvin"),
)
_CURRENCIES = """USD $ US$ | dollar us_dollar
    EUR € | euro
    GBP £ | pounds_sterling
    JPY ¥ | yen
    INR ₹ | rupee
    CHF | swiss_franc
    CAD C$ CA$ | canadian_dollar
    AUD A$ AU$ | australian_dollar
    CNY RMB | yuan
    NOK \n SEK \n DKK \n PLN \n NZD NZ$ \n HKD HK$ \n BRL R$"""


def _spellings() -> dict[str, Unit]:
    listed = list(_TEMPERATURES)
    for dimension, lines in _MEASURES.items():
        for line in lines.strip().splitlines():
            size, words = line.split(maxsplit=1)
            listed.append((Unit(words.strip("| ").split()[0], dimension, float(size)), words))
    listed += [(Unit(line.split()[0], MONEY), line) for line in _CURRENCIES.splitlines()]

    units: dict[str, Unit] = {}
    for unit, words in listed:
        symbols, _, names = words.partition("|")
        for symbol in symbols.split():
            units[symbol] = unit
            # Case tells a metre from a million and a watt from a week, but "KG" is clear.
            if len(symbol) > 1:
                units.setdefault(symbol.lower(), unit)
        for name in names.split():
            for spelling in (name, name.replace("tre", "ter")):
                units[spelling.replace("_", " ")] = units[f"{spelling}s".replace("_", " ")] = unit
    return units


_UNITS = _spellings()
SIGNS = sorted(
    (sign for sign, unit in _UNITS.items() if unit.dimension == MONEY and sign == sign.upper()),
    key=len,
    reverse=True,
)


def unit_named(spelling: str) -> Unit | None:
    lower = spelling.lower().replace("-", " ") if len(spelling) > 1 else spelling
    return _UNITS.get(spelling) or _UNITS.get(lower)
