// Bundles src/ and its libraries into one document. It runs in the build folder,
// beside node_modules, and writes Template.inc and copyright.page there.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.tsx"],
  bundle: true,
  minify: true,
  preserveSymlinks: true,
  loader: { ".woff2": "dataurl" },
  outdir: ".",
  write: false,
  metafile: true,
});
const output = (suffix) => outputFiles.find((file) => file.path.endsWith(suffix)).text;

/** The licences of the packages that have a part in the page. Equal ones are given once. */
function gatherNotices() {
  const code = Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path].bytesInOutput),
  );
  const fonts = Object.keys(metafile.inputs).filter((path) => path.endsWith(".woff2"));
  const folders = [...code, ...fonts].flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const packages = new Map();
  for (const folder of new Set(folders.sort())) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const text = readFileSync(`${folder}/${file}`, "utf8").trim();
    packages.set(text, [...(packages.get(text) ?? []), folder.split("node_modules/").pop()]);
  }
  return [...packages].map(([text, names]) => `${names.join(", ")}:\n\n${text}\n`).join("\n\n");
}

const script = output(".js");
const parts = {
  hash: createHash("sha256").update(script).digest("base64"),
  script,
  style: output(".css"),
  notices: gatherNotices(),
};
const page = readFileSync("src/page.html", "utf8").replace(
  /\{\{(hash|script|style|notices)\}\}/g,
  (_, name) => parts[name],
);
writeFileSync("Template.inc", `R"template(${page})template"\n`);
writeFileSync("copyright.page", parts.notices);
