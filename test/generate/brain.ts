export const NAMES = ['manifest.json', '_meta.json', '_search.json', '_search-extended.json', 'infra.json']

const note = (fields, body) => `---\n${fields.join('\n')}\n---\n\n${body}\n`

/** A small KMF vault with something for every list. */
export const BRAIN = {
  'KMF.md': '# The format\n',
  'CLAUDE.local.md': 'Only on this machine.\n',
  'Agents/README.md': '# The team\n',
  'Agents/_shared/SKILL.md': '# Shared\n',
  'Agents/rena/SKILL.md': note(
    [
      'type: agent',
      `description: ${'Reviews code. '.repeat(20)}`,
      'aliases: [Rena]',
      'tags: [review]',
      'refs: [@adr:004]',
      'updated: 2026-03-01',
    ],
    '# Rena\n\n![badge](https://example.com/b.svg)\n\nShe reads **every** diff of [[Queues|the queue]].\n\n## ROLE',
  ),
  'Agents/rena/REFERENCE.md': '# More\n',
  'Decisions/ADR-004-queue.md': note(
    ['id: adr-004', 'type: adr', 'tags: [queue]', 'updated: 2026-05-02'],
    '# Use a queue',
  ),
  'Decisions/_archive/ADR-001-old.md': note(['id: adr-001', 'type: adr'], '# Old'),
  'Homelab/Runbooks/Restore.md': '# Restore\n',
  'Knowledge/Queues.md': '# Queues\n\nThey decouple, see @agent:rena.\n',
  'Conversations/2026/kickoff.md': 'We met.\n',
  'Clients/acme.md': note(['id: client-acme', 'type: client', 'name: Acme'], 'A client.'),
  'memory/topics/deploys.md': '# Deploys\n',
  'Stacks/Prod/web/compose.yml': 'services: {}\n',
  'INDEX.md': note(
    ['type: index', 'updated: 2026-04-29'],
    `## Cluster

- Last upgrade: 2026-04-01

| IP | Hostname | Role | RAM | CPU |
| - | - | - | - | - |
| \`10.0.0.2\` | pve1 (rack) | primary | 64G | 8c |

## 🖥 VMs / CTs

| IP | Name | Node | VMID | OS / Kernel | Service |
| - | - | - | - | - | - |
| 10.0.0.10 | **Web** | pve1 | 100 | Debian | nginx \\| php |
| ... | ... | ... | ... | ... | ... |

## Services

| Domain / URL | → IP:port | Notes |
| - | - | - |
| example.com | 10.0.0.10:443 | TLS |

## Ports (per host)

- **10.0.0.10:** 80/443 nginx, 5432 Postgres 16
- Redis: 6379

## Ports on 10.0.0.20

9090 Prometheus, 53/udp dns

- Grafana: 3000

## SSH access

| Host | User | Auth |
| - | - | - |
| pve1 | root | key |

## ZFS

- \`tank\`: 4 TB

## Open issues

- Renew the
  certificate

## Decommissioned hosts

- old-mail`,
  ),
}
