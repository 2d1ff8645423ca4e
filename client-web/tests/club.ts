// What a browser test needs: the real server and terminal client, and Chromium with a visitor for each player.
import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { finished } from "node:stream/promises";
import { after, afterEach, before } from "node:test";
import { promisify } from "node:util";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

const bin = resolve(process.env.STARSHELL_BIN ?? "../build/bin");
// It only keeps a broken test from hanging, so it is long enough for the busiest machine.
export const patienceMs = 60_000;
// Chromium treats loopback as a secure context. Under this name it does not, like a server on another machine.
const hostName = "starshell.test";

export const desktop: BrowserContextOptions = { viewport: { width: 1366, height: 800 } };
export const phone: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

function chromiumPath(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  assert.ok(found, "These tests need chromium on the PATH.");
  return found;
}

/** Waits until a game's page has all of its history, and puts away the briefing if that is shown. */
export async function reachTable(page: Page): Promise<void> {
  await page.locator(".game[data-caught-up]").waitFor();
  const briefed = page.getByRole("button", { name: "To the table" });
  if (await briefed.isVisible()) await briefed.click();
}

export class Club {
  private readonly folder = mkdtempSync(join(tmpdir(), "starshell-web-"));
  private server: ChildProcess | undefined;
  private port = 0;
  private browser: Browser | undefined;
  private faults: string[] = [];
  private readonly certificate = join(this.folder, "certificate.pem");
  private readonly tlsFlags: string[] = [];

  /** One value out of the server's database. */
  async select(query: string): Promise<string> {
    const script = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())";
    const words = ["-c", script, join(this.folder, "games.db"), query];
    return (await promisify(execFile)("/usr/bin/python3", words)).stdout.trim();
  }

  /** Before the first start. The certificate signs itself, so a visitor needs `ignoreHTTPSErrors`. */
  async useTls(): Promise<void> {
    const key = join(this.folder, "key.pem");
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club".split(" ");
    const files = ["-keyout", key, "-out", this.certificate];
    await promisify(execFile)("openssl", [...request, "-addext", "subjectAltName=IP:127.0.0.1", ...files]);
    this.tlsFlags.push("--tls-cert", this.certificate, "--tls-key", key);
  }

  get hostLink(): string {
    return readFileSync(join(this.folder, "games.db.host"), "utf8").trim();
  }

  /** Serves the client from dist/. The port is picked at the first start, and kept. */
  async startServer(): Promise<void> {
    const flags = ["--db", join(this.folder, "games.db"), "--listen", `127.0.0.1:${this.port}`];
    const server = spawn(
      join(bin, "starshell-server"),
      ["serve", ...flags, ...this.tlsFlags, "--web-root", resolve("dist"), "--log-level", "error"],
      { stdio: ["ignore", "pipe", "pipe"] },
    );
    this.server = server;
    let log = "";
    server.stderr.on("data", (text) => {
      log += text;
    });
    await once(server, "spawn");
    for await (const line of createInterface(server.stdout)) {
      this.port = Number(line.split(":").at(-1));
      return;
    }
    await finished(server.stderr);
    assert.fail(`The server did not start.\n${log}`);
  }

  async killServer(): Promise<void> {
    if (this.server?.exitCode === null && this.server.kill("SIGKILL")) await once(this.server, "exit");
    this.server = undefined;
  }

  /** Runs `starshell`, and gives what it printed. Rejects unless it exits 0. */
  async cli(...words: string[]): Promise<string> {
    const env = { ...process.env, XDG_STATE_HOME: join(this.folder, "state"), STARSHELL_CA_FILE: this.certificate };
    return (await promisify(execFile)(join(bin, "starshell"), words, { env, timeout: patienceMs })).stdout;
  }

  /** Runs `starshell-server backup` or `restore`, with the one backup that a club keeps. */
  async upkeep(command: "backup" | "restore"): Promise<void> {
    const words = [command, join(this.folder, "backup.db"), "--db", join(this.folder, "games.db")];
    await promisify(execFile)(join(bin, "starshell-server"), words, { timeout: patienceMs });
  }

  /** Rejects unless the server's own check passes the record in this file. */
  async verify(record: string): Promise<void> {
    await promisify(execFile)(join(bin, "starshell-server"), ["verify", record], { timeout: patienceMs });
  }

  /** Saves a file for the test's duration, and gives its path. */
  file(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** From a shipped scenario's name or a file's path. Gives a link for each side's id, "spectator" and any "umpire". */
  async newGame(scenario: string, ...flags: string[]): Promise<Record<string, string>> {
    return JSON.parse(await this.cli("new", scenario, "--host", this.hostLink, "--json", ...flags)).links;
  }

  /** A link as a browser is given it. */
  fromAfar(link: string): string {
    return link.replace("127.0.0.1", hostName);
  }

  /** A link that a browser has shown, for the terminal client. */
  fromHere(link: string): string {
    return link.replace(hostName, "127.0.0.1");
  }

  /**
   * Opens a link as a new visitor, with storage of its own. The test fails if the page throws, breaks its
   * Content-Security-Policy or asks anything of another host.
   */
  async visit(link: string, options: BrowserContextOptions = desktop): Promise<Page> {
    this.browser ??= await chromium.launch({
      executablePath: chromiumPath(),
      args: [
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        `--host-resolver-rules=MAP ${hostName} 127.0.0.1, MAP * ~NOTFOUND`,
      ],
    });
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(patienceMs);
    const noteRequest = (url: string) => {
      const ours = /^(data|blob):/.test(url) || new URL(url).host === `${hostName}:${this.port}`;
      if (!ours) this.faults.push(`a request to ${url}`);
    };
    context.on("request", (request) => noteRequest(request.url()));
    context.on("page", (page) => page.on("websocket", (socket) => noteRequest(socket.url())));
    context.on("weberror", (thrown) => this.faults.push(thrown.error().stack ?? thrown.error().message));
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.faults.push(message.text());
    });
    const page = await context.newPage();
    await page.goto(this.fromAfar(link));
    return page;
  }

  /** Opens an invitation as a new visitor, accepts it, and waits for the table. */
  async sit(link: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await this.visit(link, options);
    await page.getByRole("button", { name: /^(Take the seat|Watch)/ }).click();
    await reachTable(page);
    return page;
  }

  /** Sends every visitor home, and fails if any of their pages went wrong. */
  async clear(): Promise<void> {
    for (const context of this.browser?.contexts() ?? []) await context.close();
    const faults = this.faults;
    this.faults = [];
    assert.deepEqual(faults, []);
  }

  async close(): Promise<void> {
    await this.browser?.close();
    await this.killServer();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Call it inside a `describe`, whose tests then share one server and one Chromium. */
export function openClub({ tls = false } = {}): Club {
  const club = new Club();
  before(async () => {
    if (tls) await club.useTls();
    await club.startServer();
  });
  afterEach(() => club.clear());
  after(() => club.close());
  return club;
}
