// Reads {"texts", "name"} as JSON, and prints each text's definitions, or null where it does not parse.
package main

import (
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
)

type definition struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
	Start  int    `json:"start"`
	End    int    `json:"end"`
}

// A digest of the tree's shape and tokens, without the definition's own name.
func digest(root ast.Node, name *ast.Ident) string {
	hash := sha1.New()
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		var detail any
		switch node := node.(type) {
		case *ast.ParenExpr:
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			if node != name {
				detail = node.Name
			}
		case *ast.BasicLit:
			detail = node.Value
		case *ast.BinaryExpr:
			detail = node.Op
		case *ast.UnaryExpr:
			detail = node.Op
		case *ast.AssignStmt:
			detail = node.Tok
		case *ast.IncDecStmt:
			detail = node.Tok
		case *ast.BranchStmt:
			detail = node.Tok
		case *ast.RangeStmt:
			detail = node.Tok
		case *ast.GenDecl:
			detail = node.Tok
		case *ast.ChanType:
			detail = node.Dir
		case *ast.CallExpr:
			detail = node.Ellipsis.IsValid()
		case *ast.SliceExpr:
			detail = node.Low == nil
		}
		fmt.Fprintf(hash, "%T %v\n", node, detail)
		return true
	}
	ast.Inspect(root, visit)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func read(text, wanted string) []definition {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	found := []definition{}
	add := func(owner string, name *ast.Ident, node ast.Node) {
		if wanted == "" || wanted == owner+name.Name {
			start, end := files.Position(node.Pos()).Line, files.Position(node.End()).Line
			found = append(found, definition{owner + name.Name, digest(node, name), start, end})
		}
	}
	for _, declaration := range file.Decls {
		switch node := declaration.(type) {
		case *ast.FuncDecl:
			owner := ""
			if node.Recv != nil && len(node.Recv.List) > 0 {
				receiver := node.Recv.List[0].Type
				written, _, _ := strings.Cut(text[receiver.Pos()-1:receiver.End()-1], "[")
				owner = strings.TrimPrefix(written, "*") + "."
			}
			add(owner, node.Name, node)
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if spec, isType := spec.(*ast.TypeSpec); isType {
					add("", spec.Name, spec)
				}
			}
		}
	}
	return found
}

func main() {
	var request struct {
		Texts []string
		Name  string
	}
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		panic(err)
	}
	answers := [][]definition{}
	for _, text := range request.Texts {
		answers = append(answers, read(text, request.Name))
	}
	json.NewEncoder(os.Stdout).Encode(answers)
}
