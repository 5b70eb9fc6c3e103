/** A correctness property of a Kiro design, which stands between the criteria and their tests. */
export interface Property {
  /** The design. */
  file: string;
  number: number;
  name: string;
  /** As in `Requirements 1.1, 1.2`. */
  validates: string;
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    properties: { facts: Property[]; links: Property[]; status: Property[] };
  }
}
