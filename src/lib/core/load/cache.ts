import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { tryDisk } from '../repository/disk.ts';

declare const TRACEBOOK_BUILD_ID: string | undefined;

/** A hash of our own code, put in by the bundler. Run from source there is none, nor a worker script beside us. */
export const BUILD_ID = typeof TRACEBOOK_BUILD_ID === 'string' ? TRACEBOOK_BUILD_ID : undefined;

/** Parsed facts, by a key that covers all that they depend on. A `Map` is one. */
export interface ParseCache {
  get(key: string): unknown;
  /** `json` is the facts as JSON, where the caller already has that. */
  set(key: string, facts: unknown, json?: string): void;
  /** Frees the memory that the facts take. */
  delete?(key: string): void;
  save?(): void;
}

export function openCache(root: string): ParseCache {
  return BUILD_ID ? new DiskCache(root, BUILD_ID) : new Map();
}

export function cacheDirectory(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tracebook');
}

const HASH_LENGTH = 40;
const NEWLINE = 10;
/** Past this, and past four times what a run uses, the file starts again. */
const TIDY_BYTES = 64 * 1024 * 1024;
const KEPT_MILLISECONDS = 30 * 86_400_000;

function sha1(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
}

/**
 * One file for each project, with a line for each parse: the key's hash, a checksum, the facts as JSON.
 * Lines are only appended, and one that fails its checksum is a miss, so neither damage nor two runs at once can
 * give a wrong result. A file that cannot be read or written only makes the next run slower.
 */
export class DiskCache implements ParseCache {
  private readonly path: string;
  private readonly version: string;
  private readonly used = new Map<string, unknown>();
  private readonly stored = new Map<string, Buffer>();
  private unsaved: string[] = [];
  private storedBytes = 0;
  private usedBytes = 0;

  constructor(root: string, version: string) {
    this.path = join(cacheDirectory(), 'facts', sha1(root, version));
    this.version = version;
    const lines = tryDisk(() => readFileSync(this.path));
    if (!(lines instanceof Buffer)) return;
    this.storedBytes = lines.length;
    for (let start = 0, end = lines.indexOf(NEWLINE); end >= 0; start = end + 1, end = lines.indexOf(NEWLINE, start)) {
      this.stored.set(lines.toString('latin1', start, start + HASH_LENGTH), lines.subarray(start + HASH_LENGTH, end));
    }
  }

  get(key: string): unknown {
    if (this.used.has(key)) return this.used.get(key);
    const name = sha1(this.version, key);
    const line = this.stored.get(name);
    const json = line?.subarray(HASH_LENGTH);
    if (!json || line?.toString('latin1', 0, HASH_LENGTH) !== sha1(name, json)) return undefined;
    const facts: unknown = JSON.parse(json.toString());
    this.used.set(key, facts);
    this.usedBytes += json.length;
    return facts;
  }

  set(key: string, facts: unknown, json = JSON.stringify(facts)): void {
    const name = sha1(this.version, key);
    this.used.set(key, facts);
    this.usedBytes += json.length;
    this.unsaved.push(`${name}${sha1(name, json)}${json}\n`);
  }

  delete(key: string): void {
    this.used.delete(key);
  }

  save(): void {
    if (this.unsaved.length === 0) return;
    // The leading line end closes a line that a killed run left half written.
    const lines = `\n${this.unsaved.join('')}`;
    this.unsaved = [];
    tryDisk(() => {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      if (!existsSync(this.path)) removeUnused(dirname(this.path));
      if (this.storedBytes > Math.max(TIDY_BYTES, 4 * this.usedBytes)) rmSync(this.path);
      appendFileSync(this.path, lines);
    });
    this.storedBytes = 0;
  }
}

function removeUnused(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (statSync(join(folder, name)).mtimeMs < Date.now() - KEPT_MILLISECONDS) rmSync(join(folder, name));
  }
}
