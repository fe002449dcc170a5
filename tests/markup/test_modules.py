import shutil
import subprocess

import pytest

from mvlesson.markup import modules

FILES = {
    "count.js": "// A remark.\n/** A remark. */\n/** @type {number} */ let n = 0;\n"
    "/**\n * A remark.\n */\nexport const next = () => ++n; // beside code\n",
    "in/twice.js": 'import { next } from "../count.js";\nconst n = 2;\n'
    "export function twice() { return n * next(); }\n",
    "main.js": 'import { next as n } from "./count.js";\n'
    'import {\n  twice,\n} from "./in/twice.js";\n'
    "export const found = [n(), twice()];\nconsole.log(String(found));\n",
}


@pytest.mark.skipif(not shutil.which("node"), reason="no Node on PATH")
def test_each_module_runs_once_in_a_scope_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(modules, "ASSETS", tmp_path)
    (tmp_path / "in").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    joined = modules.bundle("main.js")
    command = ["node", "--input-type=module"]
    assert subprocess.check_output(command, input=joined, text=True) == "1,4\n"
    assert "export const found" in joined
    assert "A remark" not in joined
