import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import { type Hosted, KEY } from "./hosted";

function given(name: string) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. \`cargo xtask page\` runs these tests.`);
  return value;
}

/** Entries for real MCP servers. */
export const PEERS = JSON.parse(given("JIPSA_PEERS")) as Record<"time" | "everything", object>;

/** Someone with a home of their own, and an opener that only takes notes. */
export class User {
  readonly home = mkdtempSync(join(tmpdir(), "jipsa"));
  readonly env: Record<string, string>;
  url = "";
  private service?: ChildProcess;

  constructor(private readonly hosted: Hosted) {
    this.env = {
      HOME: this.home,
      PATH: `${this.path(".bin")}:${given("PATH")}`,
      LANG: "C.UTF-8",
      XDG_DATA_DIRS: this.path(".system"),
      XDG_RUNTIME_DIR: this.path(".run"),
      HF_HUB_OFFLINE: "1",
      JIPSA_HOME: this.path(".jipsa"),
      JIPSA_BACKGROUND: "off",
      JIPSA_EMBEDDING_MODEL: "none",
      JIPSA_YOUTUBE_URL: hosted.origin,
      JIPSA_IMAGE_URL: hosted.origin,
      JIPSA_RATES_URL: hosted.origin,
      JIPSA_WEATHER_URL: hosted.origin,
    };
    this.write(".opened", "");
    this.write(".bin/xdg-open", '#!/bin/sh\nprintf "%s\\n" "$1" >> "$HOME/.opened"\n', 0o755);
    const known = { DOCUMENTS: "Documents", DESKTOP: "Desktop", DOWNLOAD: "Downloads" };
    const lines = Object.entries(known).map(([key, name]) => `XDG_${key}_DIR="$HOME/${name}"\n`);
    this.write(".config/user-dirs.dirs", lines.join(""));
    for (const name of Object.values(known)) mkdirSync(this.path(name));
  }

  path(relative: string) {
    return join(this.home, relative);
  }

  write(relative: string, contents: string | Buffer, mode?: number) {
    mkdirSync(dirname(this.path(relative)), { recursive: true });
    writeFileSync(this.path(relative), contents, { mode });
    return this.path(relative);
  }

  read(relative: string) {
    return readFileSync(this.path(relative), "utf8");
  }

  /** Every file and address that was opened, but for the page's own links. */
  opened() {
    return this.read(".opened")
      .split("\n")
      .filter((line) => line && !line.includes("#code="));
  }

  hasModel() {
    this.env.JIPSA_MODEL = "compatible:scripted";
    this.env.JIPSA_MODEL_URL = `${this.hosted.origin}/v1`;
    this.env.JIPSA_MODEL_KEY = this.env.GOOGLE_API_KEY = KEY;
  }

  hasServers(mcpServers: object) {
    this.write(".jipsa/mcp.json", JSON.stringify({ mcpServers }));
  }

  /** What `jipsa` prints in a terminal. */
  async run(...args: string[]) {
    const options = { env: this.env, cwd: this.home };
    return (await promisify(execFile)(given("JIPSA"), args, options)).stdout;
  }

  /** Starts the service, by default at the port that it last had. Returns its first line. */
  async start(args = ["serve", "--port", this.url.split(":")[2] ?? "0"]) {
    const service = spawn(given("JIPSA"), ["--json", ...args], {
      env: this.env,
      cwd: this.home,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.service = service;
    const [line] = await once(createInterface(service.stdout), "line");
    const address = JSON.parse(line);
    this.url = address.url;
    return address;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.service?.kill(signal)) await once(this.service, "exit");
  }

  /** Runs `jipsa` beside the service, and returns the link that it opens. */
  async link(path = "/") {
    if (!this.service) await this.start();
    return (JSON.parse(await this.run("--json")).link as string).replace("/#", `${path}#`);
  }

  async leave() {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }
}
