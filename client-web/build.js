// Generates the message types from proto/ and bundles the client into dist/. With --types, stops after the first.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

function generateTypes() {
  const files = readdirSync("../proto/starshell/v1").filter((name) => name.endsWith(".proto"));
  rmSync("src/gen", { recursive: true, force: true });
  mkdirSync("src/gen");
  execFileSync(
    "protoc",
    [
      "--proto_path=../proto",
      "--plugin=node_modules/.bin/protoc-gen-es",
      "--es_out=src/gen",
      "--es_opt=target=ts",
      ...files.map((name) => `starshell/v1/${name}`),
    ],
    { stdio: "inherit" },
  );
}

async function bundle() {
  rmSync("dist", { recursive: true, force: true });
  await build({
    entryPoints: { app: "src/main.tsx" },
    outdir: "dist",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "chrome100", "firefox100", "safari16"],
    logLevel: "warning",
  });
  cpSync("public", "dist", { recursive: true });
}

generateTypes();
if (!process.argv.includes("--types")) await bundle();
