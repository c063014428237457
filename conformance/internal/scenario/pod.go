package scenario

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// LifeName returns the name of a seed's life.
func LifeName(seed uint64) string { return fmt.Sprintf("pod%03d", seed) }

// A pod is what the generator has decided of a life's pod so far.
type pod struct {
	policy string
	grace  int
	// annotations address the regular containers.
	annotations []string
	// cannotPull is set if the pod's pulls fail at first.
	cannotPull bool
}

func (p *pod) annotate(name string, value any) {
	p.annotations = append(p.annotations, fmt.Sprintf(`kubetick.io/%s: "%v"`, name, value))
}

// GenerateLife returns the life of a seed: a random pod, and what is done to it.
// It leaves out what kubetick and the pretend runtime read differently, such as how long a container with no command runs.
func GenerateLife(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	p := &pod{policy: among(g, "Always", "Always", "OnFailure", "Never"), grace: among(g, 1, 3, 6, 10, 15, 30, 30)}
	inits := g.initContainers(p)
	// The runtime would fail the pulls of init containers too.
	p.cannotPull = len(inits) == 0 && g.oneIn(8)
	containers := g.regularContainers(p)
	g.behave(p)

	length := g.between(45, 75)
	g.step("# The random pod of seed %d.", seed)
	g.step("# for %ds", length)
	g.disturb(p, length)
	g.step("apiVersion: v1\nkind: Pod\nmetadata:\n  name: p")
	if g.oneIn(2) {
		g.step("  finalizers: [example.com/keep]") // It keeps a deleted pod's exit codes in sight.
	}
	g.step("  annotations: %s", flow(p.annotations...))
	g.step("spec:\n  restartPolicy: %s\n  terminationGracePeriodSeconds: %d", p.policy, p.grace)
	if g.oneIn(15) {
		g.step("  activeDeadlineSeconds: %d", g.between(5, 40))
	}
	if len(inits) > 0 {
		g.step("  initContainers:\n%s", strings.Join(inits, "\n"))
	}
	g.step("  containers:\n%s", strings.Join(containers, "\n"))
	return g.script.String()
}

func (g *generator) between(least, most int) int { return least + g.IntN(most-least+1) }

func (g *generator) seconds(least, most int) string { return fmt.Sprint(g.between(least, most), "s") }

// container writes an entry of a list of containers, without the fields that are empty.
func container(name string, fields ...string) string {
	text := fmt.Sprintf("  - name: %s\n    image: \"%[1]s:1\"", name)
	for _, field := range fields {
		if field != "" {
			text += "\n    " + field
		}
	}
	return text
}

// initContainers are named so that the runtime can tell them and sidecars from the others.
func (g *generator) initContainers(p *pod) (entries []string) {
	for i := range among(g, 0, 0, 0, 1, 1, 2, 3) {
		if g.oneIn(2) {
			command := among(g, "", g.command(1, 8, 0), g.command(1, 8, among(g, 0, 0, 1)))
			entries = append(entries, container(fmt.Sprint("init-", i+1), command))
			continue
		}
		entries = append(entries, container(fmt.Sprint("sidecar-", i+1), "restartPolicy: Always", g.sometimes(5, g.command(8, 30, g.IntN(2))),
			g.sometimes(3, g.probe("startup")), g.sometimes(3, g.probe("readiness")), g.sometimes(6, g.probe("liveness")), g.hooks(p)))
	}
	return entries
}

func (g *generator) regularContainers(p *pod) (entries []string) {
	annotated := g.oneIn(6)
	if annotated {
		p.annotate("run-for", g.seconds(3, 30))
		p.annotate("exit-code", among(g, 0, 1, 2))
	}
	allProbed := true
	for _, name := range []string{"app", "second", "third"}[:among(g, 1, 1, 1, 2, 2, 3)] {
		var command, readiness, pullPolicy string
		switch {
		case annotated:
		case g.oneIn(4):
			command = g.command(3, 30, among(g, 0, 1, 3))
		case p.policy != "Always":
			command = `command: [sleep, "3600"]`
		}
		if g.oneIn(3) {
			allProbed = false
		} else {
			readiness = g.probe("readiness")
		}
		if p.cannotPull {
			pullPolicy = "imagePullPolicy: Always" // Or else it would matter what other pods have pulled.
		}
		entries = append(entries, container(name, pullPolicy, command,
			g.sometimes(4, g.probe("startup")), readiness, g.sometimes(2, g.probe("liveness")), g.hooks(p)))
	}
	// In kubetick this holds back a container with no probe too.
	if allProbed && g.oneIn(3) {
		p.annotate("ready-after", g.seconds(2, 25))
	}
	return entries
}

func (g *generator) command(least, most, code int) string {
	return fmt.Sprintf(`command: [sh, -c, "sleep %d; exit %d"]`, g.between(least, most), code)
}

func (g *generator) probe(kind string) string {
	command, own := "live", g.sometimes(5, fmt.Sprint("terminationGracePeriodSeconds: ", g.between(1, 10)))
	if kind == "readiness" {
		command, own = "ready", g.sometimes(4, fmt.Sprint("successThreshold: ", g.between(2, 3)))
	}
	return kind + "Probe: " + flow(
		"exec: {command: ["+command+"]}",
		g.sometimes(2, fmt.Sprint("initialDelaySeconds: ", g.between(1, 15))),
		fmt.Sprint("periodSeconds: ", among(g, 1, 2, 3, 5, 5, 7, 10, 10, 15)),
		g.sometimes(3, fmt.Sprint("timeoutSeconds: ", g.between(2, 8))),
		g.sometimes(2, fmt.Sprint("failureThreshold: ", among(g, 1, 2, 4, 6))),
		own)
}

func (g *generator) hooks(p *pod) string {
	postStart, preStop := g.sometimes(7, "postStart: "+g.sleep(p, 10)), g.sometimes(3, "preStop: "+g.sleep(p, 15))
	if postStart+preStop == "" {
		return ""
	}
	return "lifecycle: " + flow(postStart, preStop)
}

// sleep returns a hook. The API refuses a sleep action that outlasts the grace period, but not a command that does.
func (g *generator) sleep(p *pod, most int) string {
	seconds := g.between(1, most)
	if seconds > p.grace || g.oneIn(2) {
		return fmt.Sprintf(`{exec: {command: [sleep, "%d"]}}`, seconds)
	}
	return fmt.Sprintf("{sleep: {seconds: %d}}", seconds)
}

// behave decides what the regular containers' programs do.
func (g *generator) behave(p *pod) {
	if p.cannotPull {
		p.annotate("pull", "fail")
	}
	if g.oneIn(8) {
		p.annotate("start-after", g.seconds(3, 12))
	}
	if g.oneIn(2) {
		p.annotate("answer-after", g.seconds(2, 25))
	}
	if g.oneIn(8) {
		p.annotate("live-after", among(g, g.seconds(2, 25), "never"))
	}
	if g.oneIn(4) {
		p.annotate("hang-after", g.seconds(5, 35))
	}
	if g.oneIn(2) {
		p.annotate("stop-after", among(g, g.seconds(1, 12), g.seconds(1, 12), "never"))
	}
}

// disturb writes the steps. Deletion comes last, since the others need the pod.
func (g *generator) disturb(p *pod, length int) {
	at := 0
	later := func(most int, command string) {
		if at += g.between(2, most); at < length-8 {
			g.step("# at %ds: kubectl %s", at, command)
		}
	}
	if p.cannotPull && !g.oneIn(4) {
		later(25, "annotate pod p kubetick.io/pull-")
	}
	if g.oneIn(4) {
		later(30, "set image pod/p app=app:2")
	}
	if g.oneIn(2) {
		later(40, "delete pod p --wait=false"+g.sometimes(5, fmt.Sprint(" --grace-period=", g.between(1, 20))))
	}
}
