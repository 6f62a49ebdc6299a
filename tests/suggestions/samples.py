"""Claims about things that share a name, and about single things with varied facts."""

PLANET = [
    "Mercury is the closest planet to the Sun.",
    "Mercury orbits the Sun every 88 days.",
    "Mercury has no moons.",
    "Mercury's surface is covered in craters.",
    "The MESSENGER probe orbited Mercury from 2011 to 2015.",
]
METAL = [
    "Mercury is a metal that is liquid at room temperature.",
    "Mercury was used in thermometers.",
    "Mercury has atomic number 80.",
    "Mercury vapour is toxic.",
    "Mercury is extracted from cinnabar ore.",
]
BAND = [
    "Mercury released their first album in 1994.",
    "Mercury toured Europe with a rock band.",
    "Mercury recorded a single that topped the charts.",
]
PERSON = [
    "Orla Venn was born in Cork in 1951.",
    "Orla Venn worked as an engineer at Acme.",
    "Orla Venn died in Dublin in 2019.",
    "Orla Venn patented a water pump.",
    "Orla Venn married in 1978.",
    "Orla Venn had two children.",
]
COIN = [
    "The Morgan dollar weighs 26.73 grams.",
    "The Morgan dollar is 38.1 mm in diameter.",
    "The Morgan dollar was minted from 1878 to 1904.",
    "The Morgan dollar was authorised by the Bland-Allison Act.",
    "The Morgan dollar is 90% silver.",
    "The Morgan dollar shows Liberty on its obverse.",
]
