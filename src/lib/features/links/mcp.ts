import type { Implementation, McpServer, ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { isInArea } from '../../core/model/area.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { type Test, testAddress } from '../../core/model/test.ts';
import { collapseSpace } from '../../core/util/text.ts';
import type { Current, Session } from '../graph/session.ts';
import { page, paging, readOnlyTool, toolResult } from '../graph/tools.ts';
import type { Candidate } from '../suggestions/ranker.ts';
import type { LinkEditor } from './editor.ts';
import type { Namesakes } from './fingerprints.ts';
import type { Author } from './model.ts';
import { candidatesFor, needsLink, showRequirement, showTest } from './review.ts';
import { describeFault, faultyLinks } from './status.ts';
import { writeLinks } from './store.ts';

export const LINKING_INSTRUCTIONS = `To link tests: call list_unlinked for an area, then candidates or search_tests, then read_test.
A test proves a requirement only if it would fail when the requirement is broken. Similar words are not enough.`;

const MOST_SEARCHED = 500;
const id = z.string().min(1).describe("A requirement's ID.");
const test = z.string().min(1).describe('As file::suite::name, or file:line.');
const limit = (usual: number) => z.int().min(1).max(50).default(usual);

/** Adds the tools that find tests, and with `allowWrite` those that change the links file. */
export function registerLinkTools(server: McpServer, session: Session, options: { allowWrite?: boolean }): void {
  const answer = async (ask: (editor: LinkEditor, current: Current) => Promise<Record<string, unknown>>) =>
    toolResult(await session(async (current) => ask(await current.editor(), current), { reports: false }));

  server.registerTool(
    'list_unlinked',
    readOnlyTool('The requirements that need a test, or whose link is in doubt or broken, with their wording.', {
      area: z.string().optional().describe('A folder of specs, a family of IDs, or an ID with its parts.'),
      ...paging,
    }),
    ({ area, ...range }) =>
      answer(async (editor) => {
        const faulty = faultyLinks(editor.analysis.links);
        const inArea = editor.inArea(area);
        if (area !== undefined && inArea.length === 0) throw new Error(`${area} holds no requirement.`);
        const open = inArea.filter((each) => needsLink(each) || (faulty.has(each.id) && each.state !== 'inactive'));
        const { total, items } = page(open, range);
        const describe = (each: Requirement) => ({
          id: each.id,
          state: each.state,
          ...showRequirement(editor, each),
          faults: faulty.get(each.id)?.map((link) => `Its ${describeFault(link)}.`),
        });
        return { total, items: items.map(describe) };
      }),
  );
  server.registerTool(
    'candidates',
    readOnlyTool('The likeliest tests for a requirement, best first, with their source. Rejected ones are left out.', {
      id,
      limit: limit(3),
    }),
    (asked) =>
      answer(async (editor, { ranker }) => {
        const requirement = editor.requirement(asked.id);
        const found = candidatesFor(editor, await ranker(), requirement);
        return {
          requirement: { id: requirement.id, ...showRequirement(editor, requirement) },
          candidates: found.slice(0, asked.limit).map((each) => ({ ...match(each), ...read(editor, each.test) })),
        };
      }),
  );
  server.registerTool(
    'search_tests',
    readOnlyTool('Live tests whose names and code are like the query, best first.', {
      query: z.string().min(1).max(10_000),
      folder: z.string().optional().describe('Only tests in this folder or file.'),
      limit: limit(10),
    }),
    ({ query, folder = '', limit }) =>
      answer(async (_, { ranker }) => {
        const found = (await ranker()).search(query, folder ? MOST_SEARCHED : limit);
        return {
          matches: found
            .filter(({ test }) => isInArea({ file: test.file }, folder))
            .slice(0, limit)
            .map(match),
        };
      }),
  );
  server.registerTool(
    'read_test',
    readOnlyTool(
      "The source of a test, or of a suite's or file's tests, with the requirements that each is linked to.",
      {
        test,
        ...paging,
      },
    ),
    ({ test, ...range }) =>
      answer(async (editor) => {
        const { total, items } = page(editor.tests(test), range);
        return { total, items: items.map(([first]) => read(editor, first)) };
      }),
  );
  if (!options.allowWrite) return;

  const annotations = { readOnlyHint: false, idempotentHint: true, openWorldHint: false };
  server.registerTool(
    'link',
    {
      description:
        "Records that tests prove requirements, or confirms links in doubt. Each is labelled as an agent's. Read the test first. If one entry is refused, none is written.",
      inputSchema: z.object({
        links: z
          .array(z.object({ id, test, reject: z.boolean().optional().describe('It does not prove it.') }))
          .min(1)
          .max(500),
      }),
      annotations: { ...annotations, destructiveHint: false },
    },
    ({ links }, context) =>
      answer(async (editor, { workspace }) => {
        const author = await agentOf(server, context);
        const changes = links.map(({ id, test, reject }) => {
          const [tests, another] = editor.tests(test) as [Namesakes, Namesakes?];
          if (another) throw new Error(`${test} names several tests. Link each one that you have read by its address.`);
          return editor.decide([[editor.requirement(id), tests]], author, reject || undefined);
        });
        const put = changes.flatMap((change) => change.put);
        await writeLinks(workspace, { remove: changes.flatMap((change) => change.remove), put });
        return {
          recorded: put.map(({ id, test, rejected }) => ({ id, test, rejected })),
          unchanged: links.length - put.length,
        };
      }),
  );
  server.registerTool(
    'unlink',
    {
      description: "Removes a link or a rejection that an agent recorded. A person's entries stay.",
      inputSchema: z.object({ id, test }),
      annotations: { ...annotations, destructiveHint: true },
    },
    (asked) =>
      answer(async (editor, { workspace }) => {
        const remove = editor.entriesNamed(asked.id, [asked.test], { agent: true });
        await writeLinks(workspace, { remove });
        return { removed: remove.map(({ id, test }) => ({ id, test })) };
      }),
  );
}

/** From protocol revision 2026-07-28 a client names itself in each request. Before that, it did so once, on connecting. */
async function agentOf({ server }: McpServer, { mcpReq }: ServerContext): Promise<Author> {
  const { CLIENT_INFO_META_KEY } = await import('@modelcontextprotocol/server');
  const envelope: Record<string, Implementation | undefined> = mcpReq.envelope ?? {};
  const client = envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
  return { by: collapseSpace(client?.name ?? '') || 'agent', agent: true };
}

function match({ test, score, words }: Candidate) {
  return { test: testAddress(test), line: test.line, provenance: 'inferred', score: Number(score.toFixed(2)), words };
}

function read(editor: LinkEditor, test: Test) {
  const address = testAddress(test);
  const linkedTo = editor.analysis.requirements.filter(({ tests }) => tests.some((link) => link.test === test));
  const { source } = showTest(editor, editor.fingerprints.tests.get(address) ?? [test]);
  return { test: address, line: test.line, mode: test.mode, linkedTo: linkedTo.map(({ id }) => id), source };
}
