"""Input past a limit is refused by name, in a process that has little memory and little processor time."""

import zipfile

import pytest
from support import run
from workbooks import cell, ods, sheet, xlsx

resource = pytest.importorskip("resource")
DATA = ["x=1,2,3", "y=2,3,5"]


def _capped():
    resource.setrlimit(resource.RLIMIT_AS, (700 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def refusal(*arguments, **options):
    done = run("explain", *arguments, preexec_fn=_capped, **options)
    assert done.returncode == 2, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["byx=9^9^9"], "limit of 100"),
        (["byx=((9^99)^99)^99"], "limit of ±300"),
        (["byx=1e999999999"], "limit of ±300"),
        (["byx=" + "1" * 101], "limit of 100 digits"),
        (["x=1,2,1e999999999", "y=1,2,3"], "±300"),
        (["x=1,2," + "7" * 50_000, "y=1,2,3"], "limit of 100 digits"),
        (["byx=" + "(" * 51 + "1" + ")" * 51], "limit of 50 levels"),
        (["byx=" + "1+" * 1_000 + "1"], "limit of 2,000 characters"),
        ([*DATA, "--model", "y = a*(x^20)^20"], "limit of 100"),
        ([*DATA, "--model", "poly:999999999"], "limit of 50"),
        ([*DATA, "--decimals", "101"], "limit of 100"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_typed_input(arguments, limit):
    assert limit in refusal(*arguments)


def test_a_large_file_and_endless_input(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(200_000_001)
    assert "limit of 200 MB" in refusal(tmp_path / "large.csv")
    with open("/dev/zero", "rb") as zeros:  # noqa: PTH123
        assert "limit of 200 MB" in refusal("-", stdin=zeros)


def test_a_small_workbook_that_unpacks_to_a_huge_one(tmp_path):
    path = xlsx(tmp_path / "in.xlsx", {"A": sheet([[1, 2]])})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a", "w") as part:
        for _ in range(201):
            part.write(bytes(10**6))
    assert "limit of 200 MB" in refusal(path)


def test_a_small_workbook_with_a_huge_extent(tmp_path):
    far = sheet([[1, 2]]) + f'<row r="1048576">{cell("XFD1048576", 1)}</row>'
    assert "limit of 20,000,000 cells" in refusal(xlsx(tmp_path / "far.xlsx", {"A": far}))
    assert "limit of 20,000,000 cells" in refusal(ods(tmp_path / "repeats.ods", [[1, 2]], repeats=8_000))


def test_a_small_workbook_that_repeats_a_long_string(tmp_path):
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 5_000))
    assert "limit of 200 MB" in refusal(xlsx(tmp_path / "in.xlsx", {"A": rows}, f"<si><t>{'a' * 10**6}</t></si>"))


def test_a_wide_header_over_many_blank_rows(tmp_path):
    (tmp_path / "in.csv").write_text("x,y" + ",z" * 20_000 + "\n1,2\n2,3" + "\n" * 200_000 + "3,5\n")
    assert "limit of 20,000,000 cells" in refusal(tmp_path / "in.csv")
