package manifest

import (
	"go.yaml.in/yaml/v3"
)

// ParsePatch returns as JSON the one map or list in data, which is read as a file's objects are. It is null if there is none.
func ParsePatch(data []byte) ([]byte, error) {
	p := parser{discreet: true} // A patch need not say what it is for.
	p.take = func(node *yaml.Node) error {
		var f *fault
		switch {
		case len(p.out) > 0:
			f = faultf(node.Line, "a second document begins, and a patch is one")
		case node.Kind == yaml.ScalarNode:
			f = mismatch(node.Line, "a map or a list", node)
		default:
			f = hintAtJoin(p.value(node, node.Line, 0), node)
		}
		if f != nil {
			return p.place().report(f)
		}
		return nil
	}
	if err := p.read(data); err != nil {
		return nil, err
	}
	if len(p.out) == 0 {
		return []byte("null"), nil
	}
	return p.out, nil
}
