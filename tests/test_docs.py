"""The docs are true: their examples run, their links lead somewhere, and the command reference is current.

Each `python` and `sh` block of a page runs, in order, in one scratch folder and home. After the language, `no-run`
marks a block that cannot run, such as one that starts a server, and `file=NAME` marks one to write to a file.
"""

import os
import re
import runpy
import shlex
import subprocess
import sysconfig
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from dashboard.cli import main

ROOT = Path(__file__).parents[1]
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)


def parse(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    """(language, marks, code, line) for each fenced block."""
    for token in parse(page):
        if token.type == "fence":
            language, *marks = token.info.split() or ["text"]
            assert language not in ("bash", "shell", "console", "py", "pycon"), "Fence examples as sh or python"
            yield language, marks, token.content, token.map[0] + 1


def run_examples(page):
    variables = {"__name__": "__main__"}
    for language, marks, code, line in blocks(page):
        names = [mark.removeprefix("file=") for mark in marks if mark.startswith("file=")]
        if names:
            Path(names[0]).write_text(code, encoding="utf-8")
        elif language == "python":
            compiled = compile("\n" * line + code, str(page), "exec")
            if "no-run" not in marks:
                exec(compiled, variables)
        elif language == "sh" and "no-run" not in marks:
            done = subprocess.run(
                ["sh", "-exc", code], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300
            )
            assert done.returncode == 0, f"{page.name}:{line}\n{done.stderr}"


def unknown_words(code):
    """The subcommands and options in the shell code that `folklens` does not have."""
    for line in re.findall(r"(?:^|\s)folklens +(\S.*)", re.sub(r"(?m)\\\n|(^|\s)#.*", " ", code)):
        command = main
        for word in shlex.split(re.split(r" (?:&&|\|+|;|>) ", line)[0]):
            if re.match("--?[a-z]", word):
                options = [name for each in command.params for name in (*each.opts, *each.secondary_opts)]
                if word.partition("=")[0] not in [*options, "-h", "--help"]:
                    yield word
            elif isinstance(command, click.Group):
                if word not in command.commands:
                    yield word
                command = command.commands.get(word, command)


def anchors(page):
    tokens = parse(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{repeat}" if repeat else slug for slug, count in slugs.items() for repeat in range(count)}


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    return tmp_path


@each_page
def test_the_examples_run(page, scratch):
    run_examples(page)


@each_page
def test_shell_examples_use_real_commands_and_options(page):
    assert [word for language, _, code, _ in blocks(page) if language == "sh" for word in unknown_words(code)] == []


@each_page
def test_links_lead_somewhere(page):
    inline = [child for token in parse(page) for child in token.children or []]
    for link in (urlsplit(each.attrs.get("href") or each.attrs.get("src") or "") for each in inline):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_a_wrong_example_is_caught(scratch):
    page = scratch / "page.md"
    page.write_text("```csv file=a.csv\nx\n```\n```sh no-run\nfalse\n```\n```sh\ncat a.csv\nfalse\ntrue\n```\n")
    with pytest.raises(AssertionError, match=r"page\.md:7\n.*cat a\.csv\n.*false"):
        run_examples(page)
    page.write_text("```python\nx = 0\n```\n```python\n1 / x\n```\n")
    with pytest.raises(ZeroDivisionError):
        run_examples(page)
    assert list(unknown_words("uv run folklens serve demo --prot 1 --share\nfolklens srve")) == ["--prot", "srve"]


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "docs/commands.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"](), "Run `python docs/commands.py`"
