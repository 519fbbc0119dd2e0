// Checks the server.json on standard input with the MCP registry's own validator, and prints the result.
// "mcp-publisher validate" would send it to the registry, which runs this same function.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/modelcontextprotocol/registry/internal/validators"
	api "github.com/modelcontextprotocol/registry/pkg/api/v0"
)

func main() {
	var server api.ServerJSON
	decoder := json.NewDecoder(os.Stdin)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&server); err != nil {
		log.Fatal(err)
	}
	result := validators.ValidateServerJSON(&server, validators.ValidationAll)
	if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
		log.Fatal(err)
	}
}
