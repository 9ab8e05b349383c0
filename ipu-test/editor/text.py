# No control character of a program's reaches the editor's console.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %S/../text/Inputs/unruly.py build
# RUN: %python %s a.elf

from editor import Editor

for device in "Sim21:tiles=1", "Sim21:tiles=2":
    with Editor("launch", ipuDevice=device) as editor:
        editor.go()
        editor.stopped()
        shown = [editor.get_output(kind) for kind in ("stdout", "stderr", "console")]
        shown += map(editor.console, ["bt", "source list -l 19 -c 1"])
        for text in shown:
            assert r"\x1b[2J" in text, text
            assert not set(text) & set("\x1b\x07\r\x9b\u202e"), text
