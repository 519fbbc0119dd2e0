<script setup lang="ts">
import { total } from "./cart";
const { prices } = defineProps<{ prices: number[] }>();
</script>

<template>
  <b>{{ total(prices) }}</b>
</template>
