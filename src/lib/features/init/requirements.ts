// Finds the files that declare requirements, and the settings that they need.
import { posix } from 'node:path';
import type { Registry } from '../../core/feature.ts';
import { fileFormats, isDedicated, type ParsedSpec } from '../../core/format.ts';
import { confirmed } from '../../core/link/candidates.ts';
import type { Loader } from '../../core/load/loader.ts';
import { parseSpecs } from '../../core/load/requirements.ts';
import { filesMatching, globsFor, isSample, literal, type Proposal } from '../../core/load/survey.ts';
import { isNamedAsTest } from '../../core/model/exception.ts';
import { folderOf } from '../../core/model/id.ts';
import type { Declaration, MatrixRow } from '../../core/model/requirement.ts';
import { isMarkdownFile, type SourceText } from '../../core/read/reader.ts';
import { globMatcher } from '../../core/repository/repository.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import {
  type Candidate,
  directoryOf,
  hasUsualFamily,
  isDistinctive,
  mostOf,
  prefixOf,
  SEVERAL,
  TEST_NAME,
} from './candidate.ts';
import { chooseSpecs } from './choose.ts';
import { ID } from './citations.ts';
import { citedIn } from './cited.ts';
import { familySettings, looseFamilies, proposeFamilies } from './families.ts';
import { hasSpecWord, isNeverSpec, roleOf } from './paths.ts';
import { isLedgerOf } from './repeats.ts';
import { criteriaRestart, proposeScope } from './scope.ts';

/** Data files are many and large, so one that is not named as a spec is parsed only if it has such a word. */
const SPEAKS_OF_REQUIREMENTS = /requirement|\bshall\b|\b(req|n?fr)[-_]?(\d|id\b|\w+-\d)/i;

const CHANGE_SPEC = /(^|\/)openspec\/changes\/(?!archive\/)[^/]+\/specs\/.+\/spec\.md$/;

/** A finished feature's spec may still hold. OpenSpec's archive has only changes that were merged. */
const ARCHIVED_SPEC = /(^|\/)specs\/[_.]?archived?\/.+\/(spec|requirements)\.md$/;

/** A suite of system tests may keep the spec that it proves. */
const TEST_SUITE_SPEC = /^tests?\/(requirements\/)?requirements\.md$/i;

const CRITERIA_FILE = /(acceptance|criteria)\.md$/i;

const REPEATED = 'since the same IDs are declared elsewhere';

/** A larger workbook that is not named as a spec is data. */
const WORKBOOK_BYTES = 500_000;

function mayDeclare({ file, text, bytes }: SourceText): boolean {
  if (isMarkdownFile(file) || hasSpecWord(file)) return true;
  return bytes ? bytes.length < WORKBOOK_BYTES : SPEAKS_OF_REQUIREMENTS.test(text);
}

/** Every file of the project in a format that can hold requirements, dot folders included. */
function listDocuments(loader: Loader, { requirementFormats }: Registry): Promise<string[]> {
  const globs = fileFormats(requirementFormats).flatMap(
    ({ searchGlobs, extensions }) => searchGlobs ?? extensions.map((each) => `**/*.${each}`),
  );
  return filesMatching(loader, ...globs, ...globs.map((glob) => `**/.*/${glob}`));
}

/** The `taken` files are another feature's, such as a gate registry, whose entries have IDs and statements too. */
export async function surveyRequirements(loader: Loader, registry: Registry, tests: SourceText[], taken: string[]) {
  const known = await surveyKnownFormats(loader, registry);
  const guessed = await guessSpecs(loader, registry, tests, [...taken, ...known.files], known.declarations);
  if (known.declarations.length === 0) return guessed;
  // Beside a tool's own files, a few IDs elsewhere are notes and examples. More IDs than the tool has are a spec.
  if (guessed.declarations.length > known.declarations.length) {
    const proposals = guessed.proposals.map((each) =>
      each.key === 'requirements' ? listing([...known.globs, ...(each.value as string[])]) : each,
    );
    return { ...guessed, proposals, declarations: [...known.declarations, ...guessed.declarations] };
  }
  const notes = [
    ...notRead(guessed.declarations, 'though IDs start entries there'),
    ...notRead(guessed.copies, REPEATED),
  ];
  return { proposals: [listing(known.globs)], declarations: known.declarations, notes, unread: [], read: [] };
}

/** The requirements in formats that their files give away, such as `.sdoc`. */
async function surveyKnownFormats(loader: Loader, registry: Registry) {
  const globs: string[] = [];
  for (const { find } of registry.requirementFormats)
    globs.push(...((await find?.(loader, (path) => !isSample(path))) ?? []));
  const files = await loader.select({ setting: 'init', patterns: undefined, defaults: globs });
  const parsed = await parseSpecs(loader, registry, files);
  const included = [...parsed.values()].flatMap(({ documentIncludes = [] }) => documentIncludes);
  const declarations = files.flatMap((file) => parsed.get(file)?.declarations ?? []);
  return { globs, files: [...files, ...included], declarations };
}

export function listing(globs: string[]): Proposal {
  return { key: 'requirements', value: globs, remark: 'Files that declare requirements.' };
}

export function notRead(left: { file: string }[], reason: string): string[] {
  const files = [...new Set(filesOf(left))];
  return files.length > 0 ? [`Not read, ${reason}: ${inWords(files, 3)}. Add any spec to \`requirements\`.`] : [];
}

/** `known` are the requirements in a tool's own files. Pages that repeat those were made from them. */
async function guessSpecs(
  loader: Loader,
  registry: Registry,
  tests: SourceText[],
  taken: string[],
  known: Declaration[],
) {
  const formats = registry.requirementFormats;
  const all = await listDocuments(loader, registry);
  const live = all.filter((file) => !taken.includes(file) && !formats.some(({ ignores }) => ignores?.(file)));
  const laidOut = await surveyLayouts(loader, registry, live);
  // Where each feature has a folder, the plans and tasks beside its spec only repeat the IDs.
  const isInFeature = (file: string) =>
    laidOut.trees.some((tree) => file.startsWith(tree) && file.includes('/', tree.length));
  const isToolSample = (file: string) => roleOf(file) === 'sample' && isDedicated(file, formats);
  const others = live.filter((file) => !isNeverSpec(file) && !isInFeature(file) && !isToolSample(file));
  const texts = await loader.texts(others);
  const readable = texts
    .filter((source) => mayDeclare(source) || isDedicated(source.file, formats))
    .map(({ file }) => file);
  const parsed = await parseSpecs(loader, registry, readable);
  const isCited = citedIn(tests);
  const plain = candidatesIn(parsed);
  const loose =
    plain.length + laidOut.features.length + known.length === 0 ? looseFamilies(parsed, isCited) : undefined;
  const candidates = loose?.kept.length ? candidatesIn(parsed, loose.kept) : plain;
  const isCopied = candidates.some((candidate) => isLedgerOf(candidate, laidOut.features));
  const besideSpecs = isCopied ? [] : live.filter((file) => isInFeature(file) && !isNeverSpec(file));
  const beside = await surveyBesideSpecs(loader, registry, besideSpecs, laidOut.features, isCited);
  const features = isCopied ? [] : [...laidOut.features, ...beside.criteria];
  const featureGlobs = isCopied ? [] : [...laidOut.globs, ...beside.globs];
  const knownIds = new Set(known.map(({ id }) => id));
  const isGenerated = (each: Candidate) => mostOf(each.declarations, ({ id }) => knownIds.has(id));
  const originals = candidates.filter((each) => !isGenerated(each));
  const { chosen, repeats, doubtful } = chooseSpecs(originals, features, isCited);

  const specs = [...features, ...chosen];
  const declarations = specs.flatMap((spec) => spec.declarations);
  const ofFeatures = await parseSpecs(loader, registry, besideSpecs.filter(isNamedAsMatrix).filter(isMarkdownFile));
  const matrices = matricesOf(specs, new Map([...parsed, ...ofFeatures]), isCited);
  const chosenFiles = new Set([...filesOf(specs), ...matrices]);
  const isLeftOut = ({ file }: { file: string }) => !chosenFiles.has(file);
  // A wildcard may take in a page that declares nothing yet, unless it is a plan or the like.
  const declaring = new Set(filesOf(candidates));
  const isHarmless = (file: string) =>
    isMarkdownFile(file) && !declaring.has(file) && ['spec', 'plain'].includes(roleOf(file));
  const harmless = new Set(others.filter(isHarmless));
  const passedOver = all.filter((file) => !chosenFiles.has(file) && !harmless.has(file));
  const globs = [...featureGlobs, ...globsFor([...filesOf(chosen), ...matrices].sort(), passedOver)];
  const proposals = [listing(globs)];
  const scope = proposeScope(features, chosen);
  proposals.push(...scope);
  const ambiguous = scope.length === 0 && criteriaRestart(chosen) ? ['AC'] : [];
  const inMatrices = candidates.filter(({ file }) => matrices.includes(file)).flatMap((each) => each.declarations);
  const chosenTexts = await loader.texts([...chosenFiles]);
  if (loose?.kept.length) proposals.push(...familySettings(loose.kept, loose.left));
  else
    proposals.push(...proposeFamilies(declarations, inMatrices, chosenTexts, isCited, features.length > 0, ambiguous));
  // An audit or a risk register has tables of the same shape, about IDs of its own.
  const families = new Set(declarations.map(({ id }) => prefixOf(id)));
  const exceptions = readable.filter((file) => {
    const rows = parsed.get(file)?.exceptionRows ?? [];
    return rows.length > 0 && roleOf(file) !== 'sample' && mostOf(rows, ({ id }) => families.has(prefixOf(id)));
  });
  if (exceptions.length > 0 && declarations.length > 0)
    proposals.push({ key: 'exceptions', value: exceptions.map(literal), remark: 'Why a requirement has no test.' });

  const isFruitless = ({ file, bytes }: SourceText) =>
    bytes && !declaring.has(file) && (isDedicated(file, formats) || roleOf(file) === 'spec');
  const proposed = declarations.length > 0 ? [] : all.filter((file) => CHANGE_SPEC.test(file));
  const copies = [
    ...(isCopied ? [...laidOut.features, ...repeats] : repeats.filter(isLeftOut)),
    ...candidates.filter(isGenerated),
  ];
  const isUnlisted = ({ file }: { file: string }) => !globs.some((glob) => glob[0] !== '!' && globMatcher(glob)(file));
  const listsOfIds = declarations.length > 0 ? [] : ledByIds(parsed);
  const notes = [
    ...(proposed.length > 0
      ? [
          `Not read, since a proposed change declares nothing until \`openspec archive\` merges it: ${inWords(proposed, 3)}.`,
        ]
      : []),
    ...notRead(copies, REPEATED),
    ...notRead(
      all.filter((file) => ARCHIVED_SPEC.test(file) && !chosenFiles.has(file)).map((file) => ({ file })),
      'since they are archived',
    ),
    ...notRead([...doubtful.filter(isLeftOut), ...listsOfIds], 'though IDs start entries there'),
    ...notRead(
      declarations.length > 0 ? withLooseIds(parsed, declarations).filter(isUnlisted) : [],
      'though it holds IDs that nothing declares',
    ),
    ...notRead(beside.doubtful.filter(isLeftOut), "though it may add to its feature's spec"),
    ...notRead(
      [...laidOut.fruitless, ...texts.filter(isFruitless)],
      'since no requirement was found there (`check` says why, once it is listed)',
    ),
  ];
  const isUnread = ({ file }: SourceText) =>
    features.length === 0 && !declaring.has(file) && (roleOf(file) === 'spec' || TEST_SUITE_SPEC.test(file));
  const mayHoldMore = new Set([...chosenFiles, ...filesOf(listsOfIds)]);
  const read = texts.filter(({ file }) => features.length === 0 && mayHoldMore.has(file) && !matrices.includes(file));
  return { proposals, declarations, copies, notes, unread: texts.filter(isUnread), read };
}

/** The files that declare nothing, though several of their rows or items start with IDs such as `REQ-1`. */
function ledByIds(parsed: Map<string, ParsedSpec>): { file: string }[] {
  return [...parsed].flatMap(([file, { declarations, writtenIds }]) => {
    const leads = writtenIds.filter(
      ({ id, lead }) => lead && (hasUsualFamily(id) || hasSpecWord(posix.basename(file))),
    );
    return declarations.length === 0 && leads.length >= SEVERAL && ['plain', 'secondary'].includes(roleOf(file))
      ? { file }
      : [];
  });
}

/** The files that are named as specs and declare nothing, though they hold several new IDs such as `REQ-1`. */
function withLooseIds(parsed: Map<string, ParsedSpec>, declarations: Declaration[]): { file: string }[] {
  const declared = new Set(declarations.map(({ id }) => id));
  return [...parsed].flatMap(([file, { declarations: own, writtenIds }]) => {
    const loose = new Set(writtenIds.map(({ id }) => id).filter((id) => hasUsualFamily(id) && !declared.has(id)));
    return own.length === 0 && loose.size >= SEVERAL && roleOf(file) === 'spec' ? { file } : [];
  });
}

/**
 * The other files of the features' folders. A file of criteria is read, unless it also states requirements, which would
 * clash with the spec's. Any other is named if tests cite IDs that it alone has. Plans and tasks number their own steps.
 */
async function surveyBesideSpecs(
  loader: Loader,
  registry: Registry,
  files: string[],
  features: Candidate[],
  isCited: (id: string) => boolean,
) {
  const specs = new Set(filesOf(features));
  const mayAdd = (file: string) => isMarkdownFile(file) && !specs.has(file) && roleOf(file) === 'spec';
  const found = candidatesIn(await parseSpecs(loader, registry, files.filter(mayAdd)));
  const folders = new Set(features.map(directoryOf));
  const isCriteria = (each: { file: string }) => CRITERIA_FILE.test(each.file) && folders.has(directoryOf(each));
  const addsOnly = ({ declarations }: Candidate) => !declarations.some(({ id }) => hasUsualFamily(id));
  const declared = new Set(features.flatMap(({ declarations }) => declarations.map(({ id }) => id)));
  const isWanted = ({ id }: Declaration) => !declared.has(id) && isDistinctive(id) && isCited(id);
  const criteria = found.filter((each) => isCriteria(each) && addsOnly(each));
  const doubtful = [
    ...files.map((file) => ({ file })).filter(isCriteria),
    ...found.filter(({ declarations }) => declarations.some(isWanted)),
  ];
  // A wildcard takes in later features too, unless a namesake has to stay out.
  const globOf = (file: string) => literal(file).replace(/[^/]+(?=\/[^/]+$)/, '*');
  const read = new Set(filesOf(criteria));
  const unread = new Set(files.filter((file) => !read.has(file)).map(globOf));
  const globs = filesOf(criteria).map((file) => (unread.has(globOf(file)) ? literal(file) : globOf(file)));
  return { criteria, doubtful, globs: [...new Set(globs)] };
}

/** A plan or a report has such tables too, about tests that were meant or that ran once. */
function isNamedAsMatrix(file: string): boolean {
  return (
    /trace?ab|matri[xz]|\brtm\b|coverage|^verification\.|\bmap(ping)?s?\b|rastreab|trazab/i.test(
      posix.basename(file),
    ) || /(^|\/)traceability\/[^/]+$/i.test(file)
  );
}

/** The matrices that give tests to the specs' requirements, and declare no others. They may number cases or gaps. */
function matricesOf(specs: Candidate[], parsed: Map<string, ParsedSpec>, isCited: (id: string) => boolean): string[] {
  const read = new Set(filesOf(specs));
  const declared = new Set(specs.flatMap(({ declarations }) => declarations.map(({ id }) => id)));
  const families = new Set([...declared].map(prefixOf));
  const namesDeclared = ({ ids }: MatrixRow) => ids.match(ID)?.some((id) => declared.has(id)) ?? false;
  const namesTest = ({ references, caseIds }: MatrixRow) =>
    references.some(({ text }) => /test|spec/i.test(text) || /^[A-Z]\w*\.[A-Z*]/.test(text)) || caseIds.some(isCited);
  return [...parsed].flatMap(([file, { matrixRows = [], declarations }]) => {
    // A matrix is often kept at the top of the tests. Further down, it is a test's input.
    const isInput = roleOf(file.replace(/^tests?\/(?=[^/]+$)/, '')) === 'sample';
    if (read.has(file) || !isNamedAsMatrix(file) || isInput) return [];
    const added = declarations.filter(({ id, candidate }) => !candidate && !declared.has(id));
    const addsNone = added.every(({ id }) => !families.has(prefixOf(id)) && !hasUsualFamily(id));
    return addsNone && matrixRows.some(namesTest) && mostOf(matrixRows, namesDeclared) ? file : [];
  });
}

/** The specs of tools that give each feature a folder, and the folders that hold those. */
async function surveyLayouts(loader: Loader, registry: Registry, files: string[]) {
  const layouts = registry.requirementFormats.flatMap(({ layouts = [] }) => layouts);
  const placed = files.flatMap((file) => {
    const name = posix.basename(file);
    const lowerCased = file.slice(0, -name.length) + name.toLowerCase();
    const layout = layouts.findLast(({ path }) => path.test(lowerCased));
    const tree = layout?.path.exec(lowerCased)?.[1] ?? '';
    return layout && !isNeverSpec(tree)
      ? { file, tree, glob: literal(tree) + layout.glob.replace(/[^/]+$/, name) }
      : [];
  });
  const found = candidatesIn(await parseSpecs(loader, registry, filesOf(placed)));
  const declaring = new Set(filesOf(found));
  const used = placed.filter(({ file }) => declaring.has(file));
  return {
    features: found,
    fruitless: placed.filter(({ file }) => !declaring.has(file)),
    trees: [...new Set(used.map(({ tree }) => tree))],
    globs: [...new Set(used.map(({ glob }) => glob))],
  };
}

function candidatesIn(parsed: Map<string, ParsedSpec>, families?: string[]): Candidate[] {
  const declarations = confirmed([...parsed.values()].flatMap(withMatrixTests), families);
  // Rules that are numbered afresh in each file say nothing of which files repeat others.
  const wholes = declarations.filter(({ id }) => !folderOf(id));
  const withRules = new Set(filesOf(declarations.filter(({ id }) => folderOf(id))));
  return [...groupBy(wholes, ({ file }) => file)].map(([file, own]) => ({
    file,
    declarations: own,
    hasOwnRules: withRules.has(file),
  }));
}

/** A row may declare a requirement and also give its tests, in a column that is read only as a matrix's. */
function withMatrixTests({ declarations, matrixRows = [] }: ParsedSpec): Declaration[] {
  const byLine = new Map(matrixRows.map(({ line, references }) => [line, references]));
  return declarations.map((each) => {
    const references = byLine
      .get(each.line)
      ?.filter(({ target, text }) => isNamedAsTest(target.file) || TEST_NAME.test(text));
    return references?.length && each.references.length === 0 ? { ...each, references } : each;
  });
}

function filesOf(items: { file: string }[]): string[] {
  return items.map(({ file }) => file);
}
