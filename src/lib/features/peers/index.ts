import type { Command } from 'commander';
import type { Feature } from '../../core/feature.ts';
import type { Rule } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import { locationOf } from '../../core/model/location.ts';
import { plural } from '../../core/util/text.ts';
import { describeOrigin, peerSettings, peersIn } from './model.ts';
import { isOutdated, withPeerResults } from './results.ts';

const unknown: Rule = {
  name: 'peer-unknown',
  severity: 'error',
  locked: true,
  summary: 'An implementation names a peer that is not listed',
  explanation: 'It has no results. List the pinned export under `peers`, or correct the name.',
  check: ({ config }) =>
    Object.entries(config.implementations ?? {})
      .filter(([, { peer }]) => peer !== undefined && !peersIn(config).has(peer))
      .map(([name, { peer }]) => ({
        subject: name,
        message: `The implementation ${name} names the peer ${peer}, which \`peers\` does not list.`,
        hint: 'Add it there with the path of its pinned export, or correct the name.',
        ...settingLocation(config, 'implementations', name, 'peer'),
      })),
};

const outdated: Rule = {
  name: 'peer-outdated',
  severity: 'warning',
  summary: 'A peer has a requirement in other words',
  explanation:
    'Its result is for other wording than ours, so it is not current. The peer has to take the new wording and look at its tests again. See [peers](peers.md).',
  check: ({ peers, requirements }) =>
    peers.flatMap((peer) =>
      requirements
        .filter((requirement) => requirement.state !== 'inactive' && isOutdated(peer, requirement))
        .map((requirement) => ({
          subject: requirement.id,
          detail: peer.name,
          message: `${describeOrigin(peer)} has ${requirement.id} in other words, and has to look again.`,
          hint: `Once the two agree, refresh ${peer.file}, as \`tracebook pull ${peer.name}\` does.`,
          ...locationOf(requirement),
        })),
    ),
};

export const peers = {
  name: 'peers',
  settings: peerSettings,
  rules: { Peers: [unknown, outdated] },
  load: async (loader, sources) => (loader.config.peers ? (await import('./load.ts')).loadPeers(loader, sources) : []),
  reviseStates: withPeerResults,
  records: ({ peers }) => peers,
  inputs: ({ peers }) => peers.map(({ file }) => file),
  summaryRows: ({ peers }) =>
    peers.map((peer) => ['Peer', `${describeOrigin(peer)}, with ${plural(peer.requirements.size, 'requirement')}`]),
  commands,
  site: () => import('./site.ts'),
} satisfies Feature<'peers'>;

function commands(program: Command): void {
  program
    .command('pull')
    .description("refresh the pinned copies of peers' exports")
    .argument('[peers...]', 'their names (default: all that have an address)')
    .option('--root <dir>', "the project's folder", '.')
    .option('--config <file>', "a config in place of the root's tracebook.yaml")
    .action(async (names, options) => (await import('./pull.ts')).pull(names, options));
}
