"""Two-letter country codes for the three-letter ones that sports bodies use."""

from functools import cache

_CODES = """
    ALB:AL AND:AD ARG:AR ARM:AM AUS:AU AUT:AT AZE:AZ BEL:BE BIH:BA BLR:BY BRA:BR BUL:BG BGR:BG
    CAN:CA CHI:CL CHL:CL CHN:CN COL:CO CRO:HR HRV:HR CUB:CU CYP:CY CZE:CZ DEN:DK DNK:DK ECU:EC
    ESP:ES EST:EE FIN:FI FRA:FR GEO:GE GER:DE DEU:DE GRE:GR GRC:GR HKG:HK HUN:HU INA:ID IDN:ID
    IND:IN IRI:IR IRN:IR IRL:IE ISL:IS ISR:IL ITA:IT JPN:JP KAZ:KZ KGZ:KG KOR:KR LAT:LV LVA:LV
    LIE:LI LTU:LT LUX:LU MAC:MO MAR:MA MAS:MY MYS:MY MDA:MD MEX:MX MGL:MN MNG:MN MKD:MK MLT:MT
    MNE:ME NED:NL NLD:NL NOR:NO NZL:NZ PER:PE PHI:PH PHL:PH POL:PL POR:PT PRT:PT PRK:KP ROU:RO
    RSA:ZA ZAF:ZA RUS:RU SGP:SG SLO:SI SVN:SI SRB:RS SUI:CH CHE:CH SVK:SK SWE:SE THA:TH TPE:TW
    TWN:TW TUR:TR UKR:UA URU:UY USA:US UZB:UZ VEN:VE VIE:VN VNM:VN
    GBR:UK ENG:UK SCO:UK WLS:UK GB:UK
"""
"""The European Go Database files Britain under UK."""


@cache
def two_letters(code: str) -> str:
    """Blank for a code that is not known."""
    known = dict(pair.split(":") for pair in _CODES.split())
    code = known.get(code.upper(), code.upper())
    return code if len(code) == 2 and code.isascii() and code.isalpha() else ""
