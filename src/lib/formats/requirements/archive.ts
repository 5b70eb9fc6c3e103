import AdmZip from 'adm-zip';
import { LIMITS } from '../../core/model/config.ts';
import { FileError, parseXml, SAVE_AGAIN, SPLIT, type XmlElement } from './xml.ts';

/** A zip archive of XML parts. Only the parts that are asked for are unpacked, and only into memory. */
export class Archive {
  readonly names: string[];
  private readonly entries: Map<string, AdmZip.IZipEntry>;
  private readonly budget: { bytes: number; elements: number } = {
    bytes: LIMITS.unpackedBytes,
    elements: LIMITS.xmlElements,
  };

  constructor(bytes: Uint8Array) {
    const zip = unzipping(() => new AdmZip(Buffer.from(bytes)));
    if (zip.getEntryCount() > LIMITS.archiveEntries)
      throw new FileError(`holds more than the limit of ${LIMITS.archiveEntries.toLocaleString('en')} files`, SPLIT);
    const entries = unzipping(() => zip.getEntries());
    this.names = entries.map(({ entryName }) => entryName);
    this.entries = new Map(entries.map((entry) => [keyOf(entry.entryName), entry]));
  }

  has(name: string): boolean {
    return this.entries.has(keyOf(name));
  }

  xml(name: string): XmlElement {
    const entry = this.entries.get(keyOf(name));
    if (!entry) throw new FileError(`lacks its part ${name}`, SAVE_AGAIN);
    // The library stops at the size that the entry states, so a false one gains nothing.
    this.budget.bytes -= Math.max(entry.header.size, entry.header.compressedSize);
    if (this.budget.bytes < 0)
      throw new FileError(`unpacks to more than the limit of ${LIMITS.unpackedBytes / 1024 / 1024} MB`, SPLIT);
    const bytes = unzipping(() => entry.getData());
    try {
      return parseXml(bytes, this.budget);
    } catch (error) {
      throw error instanceof FileError ? new FileError(`${error.message}, in ${name}`, error.hint, error.line) : error;
    }
  }
}

function keyOf(name: string): string {
  return name.replaceAll('\\', '/').toLowerCase();
}

function unzipping<Result>(call: () => Result): Result {
  try {
    return call();
  } catch {
    const hint = 'Save it again, with no password. If Git LFS holds it, run `git lfs pull`.';
    throw new FileError('is damaged, encrypted or no zip archive', hint);
  }
}

export function writeArchive(parts: Record<string, string>): Uint8Array {
  const zip = new AdmZip({ noSort: true });
  // With a fixed time, the same content gives the same bytes.
  for (const [name, text] of Object.entries(parts)) zip.addFile(name, text).header.time = new Date(1980, 0, 1);
  return zip.toBuffer();
}
