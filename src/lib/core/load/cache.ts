import { createHash, hash } from 'node:crypto';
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
const LINE_END = Buffer.of(NEWLINE);
/** Past this, and past four times what a run uses, the file starts again. */
const TIDY_BYTES = 64 * 1024 * 1024;
const KEPT_MILLISECONDS = 30 * 86_400_000;

function nameOf(...parts: string[]): string {
  return hash('sha1', parts.join(''));
}

function checksumOf(name: string, json: Uint8Array): string {
  return createHash('sha1').update(name).update(json).digest('hex');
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
  /** As bytes, which lie outside the heap, so the garbage collector does not copy them. */
  private unsaved: Buffer[] = [];
  private storedBytes = 0;
  private usedBytes = 0;

  constructor(root: string, version: string) {
    this.path = join(cacheDirectory(), 'facts', nameOf(root, version));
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
    if (this.stored.size === 0) return undefined;
    const name = nameOf(this.version, key);
    const line = this.stored.get(name);
    const json = line?.subarray(HASH_LENGTH);
    if (!json || line?.toString('latin1', 0, HASH_LENGTH) !== checksumOf(name, json)) return undefined;
    const facts: unknown = JSON.parse(json.toString());
    this.used.set(key, facts);
    this.usedBytes += json.length;
    return facts;
  }

  set(key: string, facts: unknown, json = JSON.stringify(facts)): void {
    const name = nameOf(this.version, key);
    const bytes = Buffer.from(json);
    this.used.set(key, facts);
    this.usedBytes += bytes.length;
    this.unsaved.push(Buffer.from(name + checksumOf(name, bytes)), bytes, LINE_END);
  }

  delete(key: string): void {
    this.used.delete(key);
  }

  save(): void {
    if (this.unsaved.length === 0) return;
    // The leading line end closes a line that a killed run left half written.
    const lines = Buffer.concat([LINE_END, ...this.unsaved]);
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
