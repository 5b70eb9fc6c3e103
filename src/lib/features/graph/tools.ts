// What the MCP tools share.
import * as z from 'zod';

export const paging = {
  limit: z.int().min(1).max(500).default(50).describe('The most items in a list.'),
  offset: z.int().min(0).default(0).describe('Items to pass over.'),
};

/** An agent's context is small, so no list is sent whole. */
export function page<Item>(items: Item[], { limit, offset }: { limit: number; offset: number }) {
  return { total: items.length, items: items.slice(offset, offset + limit) };
}

export function readOnlyTool<Shape extends z.ZodRawShape>(description: string, shape: Shape) {
  const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };
  return { description, inputSchema: z.object(shape), annotations };
}

export function toolResult(structuredContent: Record<string, unknown>) {
  return { content: [{ type: 'text' as const, text: JSON.stringify(structuredContent) }], structuredContent };
}
