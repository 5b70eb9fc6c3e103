/**
 * One module for each language, which exports:
 * - `language`, its name in the registry;
 * - `host`: a usual test `file`, the code `around` a test there, and the `classname` and `name` that a report gives the
 *   guide's sample test. `hasNoCalls` if a citation cannot be a call;
 * - `files`, each with the same five things. REQ-001 to 004 cite a plain, a nested, a skipped and an empty test, and
 *   REQ-005 stands only where it must not count.
 */
export const SAMPLES = Object.values(import.meta.glob('./contract/*.ts', { eager: true }));
