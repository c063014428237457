package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/secret"
)

// Wrap puts the object's file, line, kind and name before err, which errors.Is and errors.As still
// find. If err is an API status with causes, the line is that of the first cause's field, or of its
// nearest parent in the file. An object that err names already is not named again. Wrap returns nil for nil.
func (d Document) Wrap(err error) error {
	if err == nil {
		return nil
	}
	line := d.Line
	var status apierrors.APIStatus
	if errors.As(err, &status) {
		if details := status.Status().Details; details != nil && len(details.Causes) > 0 {
			line = d.lineOfField(details.Causes[0].Field)
		}
		if d.isNamedBy(status.Status()) {
			return Document{File: d.File}.wrapAt(line, err)
		}
	}
	return d.wrapAt(line, err)
}

// RefuseScenario returns an error if the document is a scenario, for those who want objects.
func (d Document) RefuseScenario() error {
	if d.GVK.Group != "kubetick.io" || d.GVK.Kind != "Scenario" {
		return nil
	}
	return d.Wrap(errors.New("this is a scenario, not an object of a cluster: give it alone to kubetick run, or to whatif.ReadFile"))
}

// isNamedBy reports whether a refusal's own message says which object it is about.
func (d Document) isNamedBy(status metav1.Status) bool {
	return status.Details != nil && (status.Reason == metav1.StatusReasonInvalid && status.Details.Kind == d.GVK.Kind ||
		status.Reason == metav1.StatusReasonForbidden && d.Name != "" && status.Details.Name == d.Name)
}

func (d Document) wrapAt(line int, err error) error {
	var prefix string
	switch {
	case d.File != "" && line > 0:
		prefix = fmt.Sprintf("%s:%d: ", d.File, line)
	case d.File != "":
		prefix = d.File + ": "
	case line > 0:
		prefix = fmt.Sprintf("line %d: ", line)
	}
	kind := strings.Trim(fmt.Sprintf("%.320q", d.GVK.Kind), `"`)
	switch {
	case kind != "" && d.Name != "":
		prefix += fmt.Sprintf("%s %.320q: ", kind, d.Name)
	case kind != "":
		prefix += kind + ": "
	}
	return fmt.Errorf("%s%w", prefix, err)
}

// tree returns the object as nodes that bear the lines of the file. Only errors need it, and
// keeping the parser's own nodes would take twenty times the memory.
func (d Document) tree() *yaml.Node {
	root := &yaml.Node{Kind: yaml.MappingNode}
	if scanner := (&jsonScanner{rest: d.JSON}); json.Valid(d.JSON) && scanner.more() {
		root = scanner.value()
	}
	lines := d.lines
	var restore func(node *yaml.Node)
	restore = func(node *yaml.Node) {
		node.Line = d.Line
		if len(lines) > 0 {
			node.Line, lines = int(lines[0]), lines[1:]
		}
		for i, child := range node.Content {
			if isKey := node.Kind == yaml.MappingNode && i%2 == 0; !isKey {
				restore(child)
			}
			if node.Kind == yaml.MappingNode && i%2 == 1 {
				node.Content[i-1].Line = child.Line
			}
		}
	}
	restore(root)
	return root
}

// lineOfField also finds a Secret's key that the server has moved from stringData to data, or has redacted.
func (d Document) lineOfField(field string) int {
	root := d.tree()
	if key, isKey := strings.CutPrefix(field, "data["); isKey && d.GVK.Kind == "Secret" {
		for _, values := range []string{"stringData", "data"} {
			for name, value := range (Value{node: root}).Field(values).Fields() {
				if secret.Key(name)+"]" == key {
					return value.node.Line
				}
			}
		}
	}
	return lineOf(root, field)
}

// lineOf follows a path such as spec.containers[0].resources.limits[nvidia.com/gpu] as far as it leads.
func lineOf(node *yaml.Node, path string) int {
	path = "." + path
	for {
		var next *yaml.Node
		var rest string
		for i, child := range node.Content {
			step := strconv.Itoa(i)
			if node.Kind == yaml.MappingNode {
				if i%2 == 0 {
					continue
				}
				step = node.Content[i-1].Value
			}
			// A key may hold dots, so the longest that fits is the one meant.
			if after, ok := cutStep(path, step); ok && (next == nil || len(after) < len(rest)) {
				next, rest = child, after
			}
		}
		if next == nil {
			return node.Line
		}
		node, path = next, rest
	}
}

func cutStep(path, step string) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(path, "["+step+"]"); !ok {
		rest, ok = strings.CutPrefix(path, "."+step)
	}
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
