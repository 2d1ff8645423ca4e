"""manuals.py PROGRAM VERSION FOLDER: writes a program's man page and shell completions, from its own --help."""
import os
import sys
import time
from pathlib import Path

from commands import read_command
from completions import completion
from man_page import man_page

HERE = Path(__file__).resolve().parent


def main(executable: Path, version: str, folder: Path) -> None:
    program = read_command(executable)
    scenarios = sorted(path.stem for path in (HERE.parent / "scenarios").glob("*.toml"))
    date = time.strftime("%Y-%m-%d", time.gmtime(int(os.environ.get("SOURCE_DATE_EPOCH") or time.time())))
    ending = (HERE / f"{program.name}.man.in").read_text()
    files = {
        f"man/man1/{program.name}.1": man_page(program, version, date, ending),
        f"bash-completion/completions/{program.name}": completion("bash", program, scenarios),
        f"zsh/site-functions/_{program.name}": completion("zsh", program, scenarios),
        f"fish/vendor_completions.d/{program.name}.fish": completion("fish", program, scenarios),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).absolute(), sys.argv[2], Path(sys.argv[3]))
