<script lang="ts">
  import { total } from "./cart";
  const { prices } = $props();
</script>

<b>{total(prices)}</b>
