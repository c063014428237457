// Package whatif asks questions of a simulated cluster: do we stay above 80% if a
// zone fails during this rollout, and with which maxSurge?
//
// A [Scenario] is a cluster, actions at set times, variants, and expectations. It
// is a Go value, or is read from a versioned YAML [File]. [Scenario.Run] plays the
// past that all variants share once, forks it, and gives a [Report] of each
// workload's measures. A [Sweep] does so for many seeds and parameter values on
// all cores, and [Scenario.ClusterAt] goes back to any time. A [Meter] takes the
// same measures of any cluster, without a scenario.
//
// A result depends on the scenario and the seed alone: not on the number of cores,
// the other seeds of a sweep, or the other variants.
//
// Times count from the scenario's start. At each, the cluster first does what is
// due. The actions of that time then follow in order, the scenario's before the
// variant's, with no control loop running between them.
//
// Availability counts pods. Requests, latency and money are not modelled.
package whatif
