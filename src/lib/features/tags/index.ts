import type { Feature } from '../../core/feature.ts';
import { unknownId } from '../../core/link/citations.ts';
import type { Linker } from '../../core/link/linker.ts';
import type { Loader } from '../../core/load/loader.ts';
import type { Facts, LoadState, Rule } from '../../core/model/analysis.ts';
import { familyOf, idKey, isTestType } from '../../core/model/id.ts';
import { locationOf } from '../../core/model/location.ts';
import { type Requirement, typesInUse } from '../../core/model/requirement.ts';
import { append } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import type { WrittenTag } from './model.ts';

/** The kinds of file in which OpenFastTrace looks for tags, less the folders that hold samples or others' code. */
const TAGGED_FILES = [
  '**/*.{adb,ads,bash,bat,c,cc,cfg,cjs,clj,conf,cpp,cs,ejs,feature,fxml,go,groovy,h,hh,hpp,htm,html,inc,ini,java,js,json,jsx,kt,kts,lua,m,mjs,mm,php,pl,plantuml,pls,pm,proto,pu,puml,py,r,rb,robot,rs,scala,sh,sql,sv,swift,tf,tfvars,toml,ts,tsx,v,xhtml,xml,yaml,yml,zsh}',
  '!**/{fixtures,__fixtures__,testdata,vendor,test/resources}/**',
];

async function loadTags(loader: Loader, { declarations }: LoadState): Promise<WrittenTag[]> {
  if (!declarations.some(({ needs }) => needs?.some((type) => !isTestType(type)))) return [];
  const { mayHoldTag, readTags } = await import('./read.ts');
  const files = await loader.select({ setting: 'sources', patterns: undefined, defaults: TAGGED_FILES });
  const contents = await loader.repository.read(files);
  // Only a file with a tag goes to the loader, so that a large data file is not reported as unreadable input.
  const decoder = new TextDecoder();
  const tagged = files.filter((_, index) => {
    const bytes = contents[index];
    return bytes instanceof Uint8Array && mayHoldTag(decoder.decode(bytes));
  });
  const parsed = [...(await loader.parse('tags', tagged, readTags, undefined)).values()];
  for (const facts of parsed) for (const declaration of facts.declarations) declarations.push(declaration);
  return parsed.flatMap(({ tags }) => tags);
}

function linkTags({ tags }: Facts, { ids, requirements, problems }: Linker): WrittenTag[] {
  for (const tag of tags) {
    const requirement = requirements.get(ids.resolve(tag.id) ?? '');
    if (requirement) {
      requirement.coveringTags ??= [];
      requirement.coveringTags.push(tag);
    }
    // A tag of another type may cover a document that `requirements` leaves out, and an example has a spec of its own.
    else if (ids.families.has(idKey(familyOf(tag.id))) && !/(^|\/)(examples?|demos?)\//.test(tag.file))
      problems.push(unknownId(tag.id, 'A tag covers', tag, ids));
  }
  return tags;
}

const untracedNeed: Rule = {
  name: 'need-untraced',
  severity: 'warning',
  summary: 'Items need a type that nothing has',
  explanation:
    'No item or tag of that type was found, so the need cannot be checked. Tests stand in for it until there is one.',
  check({ requirements }) {
    if (!requirements.some(({ markdown }) => markdown?.needs)) return [];
    const traced = typesInUse(requirements);
    const needing = new Map<string, Requirement[]>();
    for (const requirement of requirements.filter(({ state }) => state !== 'inactive'))
      for (const type of new Set(requirement.markdown?.needs))
        if (!isTestType(type) && !traced.has(type)) append(needing, type, requirement);
    return [...needing].map(([type, items]) => {
      const first = items[0] as Requirement;
      return {
        subject: type,
        message: `No item or tag has the type ${type}, which is needed by ${plural(items.length, 'item')}.`,
        hint: `Add its document to \`requirements\`, or write a tag such as [${type}->${first.id}].`,
        ...locationOf(first),
      };
    });
  },
};

/** OpenFastTrace's tags outside tests, such as `[impl->dsn~a~1]`, which meet what an item `Needs`. */
export const tags = {
  name: 'tags',
  rules: { OpenFastTrace: [untracedNeed] },
  load: loadTags,
  link: linkTags,
  inputs: ({ tags }) => tags.map(({ file }) => file),
} satisfies Feature<'tags'>;
