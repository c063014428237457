// Package testdata lets the benchmarks carry the tests' workload with them, so that they run from any folder.
package testdata

import _ "embed"

// Web is a Deployment of one container with ports, environment, requests, probes and a volume.
//
//go:embed web.yaml
var Web string
