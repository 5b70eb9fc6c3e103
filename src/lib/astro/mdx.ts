import { getCollection, render } from 'astro:content';
import { components, documents } from 'virtual:tracebook/modules';
import { finishDocument, type RenderedDocument } from '../site/prose/markdown.ts';
import { type Component, withProps, wrapMdx } from './internals.ts';
import { currentSession, currentSite } from './session.ts';

// MDX is code that runs while its page is rendered. No loader can know what it will ask for or write, so its embeds
// and its links are worked out here, from the analysis.

export interface Guide {
  id: string;
  title: string;
  description?: string;
  Content: Component;
}

/** The guides that ship with every site. */
export async function getGuides(): Promise<Guide[]> {
  const entries = await getCollection('guides');
  if (entries.length === 0) throw new Error('src/content.config.ts must export the collection guides.');
  const guides: Guide[] = [];
  for (const entry of entries) guides.push({ id: entry.id, ...entry.data, Content: (await render(entry)).Content });
  return guides;
}

/** The component of an `.mdx` file that the config lists under `docs`. What it throws names the file, as `mdxFile`. */
export async function getMdx(file: string) {
  const load = documents.get(file) ?? (await currentSession().compileMdx?.(file));
  if (!load) throw new Error(`${file} is not listed under \`docs\`.`);
  const blame = (error: unknown): never => {
    throw Object.assign(new Error((error as Error).message), { mdxFile: file });
  };
  const { default: Content } = await load().catch(blame);
  const embeds = await embedComponents(file);
  return wrapMdx(Content, () => {
    try {
      return Content({ components: embeds });
    } catch (error) {
      return blame(error);
    }
  });
}

/** A view's `fault` says what is wrong with its attributes. The page is still built, and the author is told. */
async function embedComponents(file: string): Promise<Record<string, unknown>> {
  const site = await currentSite();
  // Astro draws an MDX page more than once.
  const told = new Set<string>();
  return Object.fromEntries(
    site.contributions
      .flatMap(({ embeds = {} }) => Object.entries(embeds))
      .map(([name, { component, view }]) => [
        name,
        withProps(components.get(component), (attributes) => {
          const props: { fault?: string } = view(site, attributes);
          if (props.fault && !told.has(props.fault)) {
            told.add(props.fault);
            console.warn(`${file}  warning  <${name}>: ${props.fault}`);
          }
          return props;
        }),
      ]),
  );
}

/** What MDX rendered, with its links resolved and its IDs linked. Relative links start from `file`. */
export async function finishMdx(html: string, file: string): Promise<RenderedDocument> {
  return finishDocument(await currentSite(), html, file);
}
