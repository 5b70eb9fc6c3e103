import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import { analyzeRepository, openWorkspace, type Workspace } from '../../core/analyze.ts';
import { type CommonOptions, openEditableFile, say } from '../../core/command.ts';
import { IdIndex } from '../../core/link/ids.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Config } from '../../core/model/config.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { fieldsWordingOf, wordingOf } from '../../core/model/wording.ts';
import { saysNothing } from '../../core/read/fields.ts';
import { gitLookupSync } from '../../core/repository/git.ts';
import { globMatcher, globReach } from '../../core/repository/repository.ts';
import { isIsoDay } from '../../core/util/dates.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { collapseSpace, inWords } from '../../core/util/text.ts';
import { fileStem } from './link.ts';
import { evidenceDigest } from './load.ts';
import { manualMethods, methodsOf, separateMethods } from './methods.ts';
import { DEFAULT_RECORDS, dayOf, RECORD_FORMAT, type StoredRecord } from './model.ts';

type AttestOptions = CommonOptions &
  Pick<StoredRecord, 'result'> &
  Partial<Pick<StoredRecord, 'implementation' | 'by' | 'method' | 'date' | 'expires' | 'note'>> & {
    evidence?: string[];
  };

/** Writes a new file for each requirement, so that no record is ever overwritten and branches never conflict. */
export async function attest(ids: string[], options: AttestOptions): Promise<void> {
  const workspace = await openWorkspace(options);
  const { implementation, result, expires, note } = options;
  const names = Object.keys(workspace.config.implementations ?? {});
  if (implementation === undefined && names.length > 1)
    throw new UsageError(`Say which you checked, with --implementation ${inWords(names, 8, 'or')}.`);
  const date = dateOf(options, workspace.question.today);
  const by = collapseSpace(options.by ?? gitLookupSync(workspace.repository.directory, 'config', 'user.name') ?? '');
  if (saysNothing(by)) throw new UsageError('A record names the person who checked. Give --by NAME.');
  const evidence = await Promise.all((options.evidence ?? []).map((path) => evidenceAt(path, workspace)));
  const analysis = await analyzeRepository(workspace);

  const drafts = requirementsNamed(ids, analysis).map((requirement) => {
    const fields = fieldsWordingOf(requirement);
    const record: StoredRecord = {
      format: RECORD_FORMAT,
      requirement: requirement.id,
      implementation,
      result,
      method: options.method ?? ownMethod(requirement),
      by,
      date,
      expires,
      commit: analysis.revision.commit,
      wording: wordingOf(requirement),
      fields: fields.length > 0 ? fields : undefined,
      evidence: evidence.length > 0 ? evidence : undefined,
      note: note?.trim() || undefined,
    };
    const text = stringify(record, { lineWidth: 0 });
    const name = `${dayOf(record)}-${fileStem(requirement.id)}-${hash('sha256', text).slice(0, 8)}`;
    return {
      id: requirement.id,
      text,
      target: openEditableFile(workspace, 'records', pathFor(name, workspace.config)),
    };
  });
  for (const { target, text } of drafts) target.write(text);

  const { requirements } = await analyzeRepository(await openWorkspace(options));
  for (const { id, target } of drafts) {
    const { state, reason } = requirements.find((each) => each.id === id) as Requirement;
    say(`Wrote ${target.file}`, `  ${id} is ${state}. ${reason}`);
  }
  say(`Commit ${drafts.length === 1 ? 'the record' : 'the records'}${evidence.length > 0 ? ' and the evidence' : ''}.`);
}

function ownMethod(requirement: Requirement): StoredRecord['method'] {
  const separate = separateMethods(requirement);
  if (separate.length > 0)
    throw new UsageError(
      `${requirement.id} is verified by ${inWords(separate)}, and each needs a record. Say which this is with --method.`,
    );
  return manualMethods(methodsOf(requirement))[0] ?? 'manual';
}

function dateOf({ date, expires }: AttestOptions, today: string): string {
  for (const [flag, day] of Object.entries({ date, expires }))
    if (day !== undefined && !isIsoDay(day))
      throw new UsageError(`"${day}" is not a date. Write --${flag} as YYYY-MM-DD.`);
  if (date && date > today) throw new UsageError(`--date ${date} is in the future. Record a check once it is done.`);
  if (expires && expires < (date ?? today))
    throw new UsageError(`--expires ${expires} is before the day of the check. Give a later day.`);
  return date && date < today ? date : today + new Date().toISOString().slice(10);
}

function requirementsNamed(texts: string[], { requirements, unread }: Analysis): Requirement[] {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const ids = new IdIndex(byId.keys());
  const named = texts.map((text) => {
    const requirement = byId.get(ids.resolve(text) ?? '');
    if (!requirement)
      throw new UsageError(
        `${text} is not one known requirement. ${unread.requirements?.[0]?.message ?? ids.hintFor(text)}`,
      );
    if (requirement.implementations?.length === 1 && requirement.state === 'inactive')
      throw new UsageError(`${requirement.id} does not apply to this implementation: ${requirement.reason}`);
    if (requirement.state === 'inactive')
      throw new UsageError(`${requirement.id} is ${requirement.status}, so there is nothing to attest.`);
    if (saysNothing(wordingOf(requirement)))
      throw new UsageError(`${requirement.id} has no wording to check. Write its statement first.`);
    return requirement;
  });
  return [...new Set(named)];
}

/** A path starts at the root, or else at the current folder. */
async function evidenceAt(path: string, { repository, config }: Workspace) {
  const fromRoot = resolve(repository.directory, path);
  const file = normalisePath(relative(repository.directory, existsSync(fromRoot) ? fromRoot : resolve(path)));
  const sha256 = await evidenceDigest(repository, file);
  if (sha256 instanceof Error) throw new UsageError(`The evidence ${path} ${sha256.message}.`);
  if (isRecordFile(file, config))
    throw new UsageError(`The evidence ${path} would be read as a record. Move it to another folder.`);
  if (gitLookupSync(repository.directory, 'check-ignore', '--', file))
    throw new UsageError(
      `Git ignores the evidence ${path}, so no other checkout would have it. Move it, or \`git add -f\` it.`,
    );
  return { file, sha256 };
}

function isRecordFile(file: string, { records = DEFAULT_RECORDS }: Config): boolean {
  const matching = records.filter((pattern) => globMatcher(normalisePath(pattern.replace(/^!/, '')))(file));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

/** A place that `records` reads. */
function pathFor(name: string, config: Config): string {
  const path = (config.records ?? DEFAULT_RECORDS)
    .flatMap((pattern) =>
      ['yaml', 'yml'].map((end) => posix.join(globReach(normalisePath(pattern)).base, `${name}.${end}`)),
    )
    .find((file) => isRecordFile(file, config));
  if (path) return path;
  throw new UsageError(
    `\`records\` in ${config.file} would not read a new record. Add a pattern such as spec/records/*.yaml.`,
  );
}
