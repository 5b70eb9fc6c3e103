import { createHash } from 'node:crypto';
import type { MeasuredFile, Measurement, Probe, ReportedTest } from '../../core/model/measurement.ts';
import { detached } from '../../core/util/text.ts';

/** The same for a file however its lines end. */
export function sourceHash(text: string): string {
  return createHash('sha1').update(text.replaceAll('\r', '').trim()).digest('hex');
}

/** Gathers a measurement from a report that repeats the names of its tests and files. */
export class MeasurementBuilder {
  readonly measurement: Measurement = { tests: [], files: [] };
  private readonly tests = new Map<string, number>();
  private readonly files = new Map<string, { file: MeasuredFile; lines: Map<number, Probe> }>();

  /** The index of the test with this key. `parse` is called the first time that the key is seen. */
  test(key: string, parse: (key: string) => ReportedTest): number {
    let index = this.tests.get(key);
    if (index === undefined) {
      const own = detached(key);
      index = this.measurement.tests.push(parse(own)) - 1;
      this.tests.set(own, index);
    }
    return index;
  }

  file(path: string): MeasuredFile {
    return this.entry(path).file;
  }

  line(path: string, line: number): Probe & { ranBy: number[] } {
    const { file, lines } = this.entry(path);
    if (!lines.has(line)) {
      const probe = { line, endLine: line, ranBy: [], isShared: false };
      lines.set(line, probe);
      file.probes.push(probe);
    }
    return lines.get(line) as Probe & { ranBy: number[] };
  }

  private entry(path: string) {
    const known = this.files.get(path);
    if (known) return known;
    const entry = { file: { path: detached(path), probes: [] } as MeasuredFile, lines: new Map<number, Probe>() };
    this.files.set(entry.file.path, entry);
    this.measurement.files.push(entry.file);
    return entry;
  }
}

/** pytest's node ID, as in `tests/test_cart.py::TestTotal::test_adds[1]`, or a dotted name that ends in the test's. */
export function parseTestName(written: string): ReportedTest {
  const [, file, classes = '', name] = /^([^:]+\.py)((?:::\w+)*)::(.+)$/s.exec(written) ?? [];
  if (file && name) return { file, classname: (file.slice(0, -3) + classes).replace(/::|[/\\]/g, '.'), name };
  const dot = /^[\w.]+$/.test(written) ? written.lastIndexOf('.') : -1;
  return dot < 0 ? { name: written } : { classname: written.slice(0, dot), name: written.slice(dot + 1) };
}
