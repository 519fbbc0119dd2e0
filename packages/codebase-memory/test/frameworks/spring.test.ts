import { test } from "vitest";
import { expectCalls } from "../support/project.js";

test("repositories, providers, streams and mocks give a project's types", () =>
  expectCalls({
    "shop/Order.java": `
      package shop;
      @lombok.Data
      public class Order {
        Buyer buyer;
        java.util.List<Order> parts;
        public int pay() { return 1; }
      }`,
    "shop/Buyer.java": `
      package shop;
      public class Buyer { public void greet() {} }`,
    "shop/model/Slice.java": `
      package shop.model;
      public class Slice { public void cut() {} }`,
    "shop/Orders.java": `
      package shop;
      import org.springframework.data.jpa.repository.*;
      public interface Orders extends JpaRepository<Order, Long> {
        Order findOne(String code);
      }`,
    "shop/Shop.java": `
      package shop;
      import static java.util.stream.Collectors.*;
      import static org.mockito.Mockito.*;
      import java.util.*;
      import jakarta.persistence.EntityManager;
      import org.springframework.beans.factory.ObjectProvider;
      import org.springframework.data.domain.*;
      import shop.model.*;
      import lombok.val;
      import reactor.core.publisher.Mono;
      class Shop {
        org.springframework.context.ApplicationContext beans;
        com.baomidou.mybatisplus.core.mapper.BaseMapper<Order> mapper;
        void run(Orders orders, ObjectProvider<Buyer> buyers, EntityManager all, Pageable page, Slice own, Mono<Order> later) {
          orders.findById(1L).orElseThrow().pay(); // → shop/Order.java#Order.pay
          orders.findOne("a").pay(); // → shop/Orders.java#Orders.findOne, shop/Order.java#Order.pay
          orders.findAll(page).map(Order::getBuyer).forEach(each -> each.greet()); // → shop/Buyer.java#Buyer.greet
          val saved = orders.save(null);
          orders.findAll().stream().collect(toList()).get(0).pay(); // → shop/Order.java#Order.pay
          orders.findAll().stream().collect(groupingBy(each -> each.pay())) // → shop/Order.java#Order.pay
            .forEach((key, group) -> group.get(0).pay()); // → shop/Order.java#Order.pay
          orders.findAll().sort(Comparator.comparing(each -> each.pay())); // → shop/Order.java#Order.pay
          orders.findAll().stream().flatMap(each -> each.parts.stream()).mapToInt(each -> each.pay()); // → shop/Order.java#Order.pay
          saved.pay(); // → shop/Order.java#Order.pay
          beans.getBeansOfType(Buyer.class).values().forEach(each -> each.greet()); // → shop/Buyer.java#Buyer.greet
          beans.getBean(Buyer.class).greet(); // → shop/Buyer.java#Buyer.greet
          buyers.getIfAvailable().greet(); // → shop/Buyer.java#Buyer.greet
          all.createQuery("", Order.class).setParameter(1, 2).getSingleResult().pay(); // → shop/Order.java#Order.pay
          mapper.selectById(1).pay(); // → shop/Order.java#Order.pay
          later.map(Order::getBuyer).block().greet(); // → shop/Buyer.java#Buyer.greet
          verify(orders, times(1)).findOne("a"); // → shop/Orders.java#Orders.findOne
          doNothing().when(own).cut(); // → shop/model/Slice.java#Slice.cut
        }
      }`,
    "shop/shop.kt": `
      package shop
      import org.springframework.data.repository.findByIdOrNull
      fun run(orders: Orders) {
        orders.findByIdOrNull(1)?.pay() // → shop/Order.java#Order.pay
        orders.findAll().forEach { it.pay() } // → shop/Order.java#Order.pay
      }`,
  }));
