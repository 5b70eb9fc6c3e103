/// <reference types="astro/client" />

declare module 'virtual:tracebook/modules' {
  export const documents: Map<string, () => Promise<{ default: import('./session.ts').MdxContent }>>;
  export const components: Map<string, import('./internals.ts').Component>;
}
