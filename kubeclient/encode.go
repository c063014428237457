package kubeclient

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/wire"
	"github.com/kubetick/kubetick/store"
)

const (
	mediaJSON     = runtime.ContentTypeJSON
	mediaYAML     = runtime.ContentTypeYAML
	mediaProtobuf = runtime.ContentTypeProtobuf
	protobufMagic = "k8s\x00"

	asTable        = "Table"
	asMetadata     = "PartialObjectMetadata"
	asMetadataList = "PartialObjectMetadataList"

	// A reply carries at most maxWarnings warnings, each cut to maxWarningLength characters.
	maxWarnings      = 50
	maxWarningLength = 1024
)

// A format is how a client wants its reply: a media type, and perhaps another kind that stands for the objects.
type format struct{ media, as string }

// A message is a type that has a protobuf encoding.
type message interface {
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

// negotiate picks the first format that the client accepts for objects like the example, of those that the call offers.
func (c *call) negotiate(example runtime.Object, offered ...string) error {
	_, hasProtobuf := example.(message)
	for clause := range strings.SplitSeq(c.r.Header.Get("Accept"), ",") {
		media, _, _ := strings.Cut(clause, ";")
		f := format{strings.TrimSpace(media), parameter(clause, "as")}
		if f.media == "" || f.media == "*/*" || f.media == "application/*" {
			f.media = mediaJSON
		}
		if f.as != "" && (!slices.Contains(offered, f.as) || parameter(clause, "g") != metav1.GroupName || parameter(clause, "v") != "v1") {
			continue
		}
		if f.media == mediaJSON || f.media == mediaYAML || f.media == mediaProtobuf && f.as != asTable && (hasProtobuf || f.as != "") {
			c.format = f
			return nil
		}
	}
	return notAcceptable()
}

func notAcceptable() error {
	return failure(http.StatusNotAcceptable, metav1.StatusReasonNotAcceptable,
		"only the following media types are accepted: application/json, application/yaml and, for built-in kinds, "+mediaProtobuf)
}

// parameter returns a parameter of a media type.
func parameter(clause, name string) string {
	for part := range strings.SplitSeq(clause, ";") {
		if key, value, _ := strings.Cut(strings.TrimSpace(part), "="); key == name {
			return value
		}
	}
	return ""
}

func (f format) encode(obj runtime.Object) ([]byte, error) {
	if f.media != mediaProtobuf {
		return f.encodeText(obj)
	}
	apiVersion, kind := obj.GetObjectKind().GroupVersionKind().ToAPIVersionAndKind()
	return envelop(apiVersion, kind, wire.Encodable(obj, api.PodTemplate).(sized))
}

func (f format) encodeText(value any) ([]byte, error) {
	if f.media == mediaYAML {
		return yaml.Marshal(value)
	}
	return json.Marshal(value)
}

// A list is any kind's list, all of which have this shape in JSON and in protobuf.
type list struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ListMeta  `json:"metadata"`
	Items           []runtime.Object `json:"items"`
}

func (f format) encodeList(l *list) ([]byte, error) {
	if f.media != mediaProtobuf {
		return f.encodeText(l)
	}
	content := fieldList{&l.Metadata}
	for _, item := range l.Items {
		content = append(content, wire.Encodable(item, api.PodTemplate).(sized))
	}
	return envelop(l.APIVersion, l.Kind, content)
}

func metaType(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: kind}
}

func metadataOf(obj store.Object) runtime.Object {
	partial := meta.AsPartialObjectMetadata(obj)
	partial.TypeMeta = metaType(asMetadata)
	return partial
}

// present returns a stored object in the version and the form that the client asked for.
func (c *call) present(obj store.Object) (runtime.Object, error) {
	switch c.format.as {
	case "":
		return c.kind.View(obj), nil
	case asTable:
		return c.table([]store.Entry{{Object: obj}}, metav1.ListMeta{ResourceVersion: obj.GetResourceVersion()})
	default:
		return metadataOf(obj), nil
	}
}

func (c *call) table(entries []store.Entry, about metav1.ListMeta) (*metav1.Table, error) {
	table, err := c.kind.Table(entries, c.cluster.Now())
	if err != nil {
		return nil, err
	}
	table.TypeMeta, table.ListMeta = metaType(asTable), about
	if table.Rows == nil {
		table.Rows = []metav1.TableRow{}
	}
	include := metav1.IncludeObjectPolicy(c.query.Get("includeObject"))
	for i := range table.Rows {
		switch row := &table.Rows[i].Object; include {
		case metav1.IncludeNone:
			row.Object = nil
		case metav1.IncludeObject:
			row.Object = c.kind.View(entries[i].Object)
		case metav1.IncludeMetadata, "":
			row.Object = metadataOf(entries[i].Object)
		default:
			return nil, badParameter("includeObject", string(include), "None, Metadata or Object")
		}
	}
	return table, nil
}

// reply sends a stored object, or its scale if that is what the path names.
func (c *call) reply(code int, obj store.Object) (err error) {
	var shown runtime.Object
	if c.subresource == "scale" {
		shown, err = c.scaleOf(obj)
	} else {
		shown, err = c.present(obj)
	}
	if err != nil {
		return err
	}
	return c.send(code, shown)
}

func (c *call) replyList(entries []store.Entry, about metav1.ListMeta) error {
	if c.format.as == asTable {
		table, err := c.table(entries, about)
		if err != nil {
			return err
		}
		return c.send(http.StatusOK, table)
	}
	l := &list{metav1.TypeMeta{APIVersion: c.gv.String(), Kind: c.kind.Kind + "List"}, about, make([]runtime.Object, len(entries))}
	def, _ := c.kind.Definition()
	if c.format.as != "" {
		l.TypeMeta = metaType(asMetadataList)
	} else if def != nil {
		l.Kind = def.Spec.Names.ListKind
	}
	for i, entry := range entries {
		l.Items[i], _ = c.present(entry.Object) // Only a table can fail.
		// The items of a built-in kind do not name it, as they cannot in protobuf.
		if def == nil && c.format.as == "" && c.format.media != mediaProtobuf {
			l.Items[i] = store.ShallowCopy(l.Items[i].(store.Object))
			*l.Items[i].GetObjectKind().(*metav1.TypeMeta) = metav1.TypeMeta{}
		}
	}
	return c.sendList(l)
}

func (c *call) sendList(l *list) error {
	data, err := c.format.encodeList(l)
	if err == nil {
		c.sendBytes(http.StatusOK, c.format.media, data)
	}
	return err
}

func (c *call) send(code int, obj runtime.Object) error {
	data, err := c.format.encode(obj)
	if err == nil {
		c.sendBytes(code, c.format.media, data)
	}
	return err
}

func (c *call) sendBytes(code int, media string, data []byte) {
	c.w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	c.begin(code, media)
	if direct, ok := c.w.(*response); ok {
		direct.body = *bytes.NewBuffer(slices.Clip(data)) // The client only reads it.
	} else {
		_, _ = c.w.Write(data) // Nobody is left to tell.
	}
}

func (c *call) begin(code int, media string) {
	header := c.w.Header()
	header.Set("Content-Type", media)
	header.Set("Cache-Control", "no-cache, private")
	for _, warning := range c.warnings {
		text := []rune(strings.Map(withoutControls, warning))
		if value, err := utilnet.NewWarningHeader(299, "", string(text[:min(len(text), maxWarningLength)])); err == nil {
			header.Add("Warning", value)
		}
	}
	c.w.WriteHeader(code)
}

func withoutControls(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
