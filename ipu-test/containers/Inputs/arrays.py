"""NumPy's side of the tests: `make` the inputs, and `check` the outputs."""

import shutil
import sys

import numpy as np

given = (np.arange(24).reshape(4, 2, 3) / 8 - 1).astype(np.float16)
if sys.argv[1] == "make":
    np.save("in.npy", given)
    np.save("flat.npy", given.reshape(4, 6))
    np.save("fortran.npy", np.asfortranarray(given))
    np.save("big.npy", given.astype(">f2"))
    with open("version2.npy", "wb") as file:
        np.lib.format.write_array(file, given, version=(2, 0))
    given.tofile("in.raw")
    np.save("float32.npy", given.astype(np.float32))
    np.save("rows.npy", given[:3])
    np.save("turned.npy", given.reshape(4, 3, 2))
    np.save("text.npy", np.array(["a"]))
    np.savez("stored.npz", other=given[:3], **{"in": given})
    np.savez_compressed("deflated.NPZ", given)
    shutil.move("deflated.NPZ.npz", "deflated.NPZ")
    np.savez("others.npz", a=given, b=given)
    np.savez_compressed("bomb.npz", np.zeros(65 << 20, np.uint8))
    damaged = bytearray(open("stored.npz", "rb").read())
    damaged[damaged.rindex(given.tobytes())] ^= 1
    open("damaged.npz", "wb").write(damaged)
elif sys.argv[1] == "archive":
    with np.load("out.npz") as archive:
        assert archive.files == ["out"], archive.files
        assert archive["out"].dtype == np.float32
        assert np.array_equal(archive["out"], 2 * given)
else:
    out, tile = np.load("out.npy"), np.load("tile.npy")
    assert out.dtype == np.float32 and np.array_equal(out, 2 * given), out
    assert tile.dtype == np.int64 and tile.tolist() == [0, -1, -2, -3], tile
    back = np.load("back.npy")
    assert back.dtype == np.float16 and np.array_equal(back, given), back
