import type { Traits } from '../reading.ts';

/** A type as its own declaration gives it. Extensions and subclasses, in any file of the module, take on its traits. */
export interface SwiftType {
  /** With the types around it, as in `Cart.Empty`. */
  name: string;
  isClass: boolean;
  /** The first name after the colon, which alone can be a superclass. */
  base?: string;
  /** From its name, its attributes and the comment above it. */
  traits: Traits;
  /** From its `setUp`. */
  setUp: Traits;
  displayName?: string;
}

export interface SwiftFile {
  types: SwiftType[];
  /** The functions that may throw a skip, themselves or through one that they call. */
  throwers: { name: string; skips: boolean; calls: string[] }[];
}

/** The folder below `Tests` in a package, or else the outermost one that is named as an Xcode test target is. */
export function moduleOf(file: string): string {
  const [, folder = ''] = /(?:^|\/)Tests\/([^/]+)\//.exec(file) ?? /([^/]*Tests)\//.exec(file) ?? [];
  return folder.replace(/[^\p{L}\d]/gu, '_');
}
