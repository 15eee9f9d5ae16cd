"""The stated limits. Input past one is refused before any expensive work."""

DIGITS = 100
EXPONENT = 300
EQUATION_LENGTH = 2_000
NESTING = 50
POWER = 100
PARAMETERS = 50
DECIMALS = 100
FILE_BYTES = 200_000_000
VERSIONS = 10_000
TABLE_ROWS = 60
